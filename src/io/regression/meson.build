io_sources += files('regression-json.c')
