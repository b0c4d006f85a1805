io_sources += files('classify.c', 'measured-json.c', 'rows-json.c')
