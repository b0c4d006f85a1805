io_sources += files('classify.c', 'data-json.c', 'import.c', 'propose.c')
