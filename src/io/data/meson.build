io_sources += files('classify.c', 'data-json.c', 'import.c', 'in-place.c', 'propose.c')
