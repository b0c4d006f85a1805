io_sources += files('batch.c', 'import.c', 'propose.c')
