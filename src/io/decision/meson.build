io_sources += files('decision-json.c', 'results.c')
subdir('rows')
