io_sources += files('classify.c', 'rows-json.c')
