io_sources += files('decision-json.c', 'factors-json.c', 'results.c')
subdir('rows')
