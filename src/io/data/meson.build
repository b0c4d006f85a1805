io_sources += files('data-json.c')
