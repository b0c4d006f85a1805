io_sources += files('estimation-json.c')
