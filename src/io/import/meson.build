io_sources += files('batch.c', 'codes.c', 'groups.c', 'import.c', 'propose.c')
