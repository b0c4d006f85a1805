io_sources = files(
  'blanks.c',
  'density-json.c',
  'document-json.c',
  'environment.c',
  'examples.c',
  'file.c',
  'json.c',
  'node.c',
  'output.c',
  'retouch-json.c',
  'view-json.c',
)
subdir('decision')
subdir('estimation')
subdir('import')
subdir('regression')
subdir('table')
subdir('workbook')

configure_file(output: 'example-names.h', configuration: {'BS_EXAMPLE_NAMES': ', '.join(example_names)})

io_dep = declare_dependency(
  link_with: static_library('io', io_sources, c_pch: gio_pch, dependencies: [model_dep, gsl, jansson, expat, minizip]),
  link_whole: static_library('examples', example_resources, dependencies: gio),
  dependencies: [model_dep, jansson],
)
