io_sources += files('import.c', 'propose.c')
