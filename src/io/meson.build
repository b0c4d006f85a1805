io_sources = files('file.c')
subdir('table')

io_dep = declare_dependency(
  link_with: static_library('io', io_sources, dependencies: [math_dep, jansson, libcsv]),
  dependencies: [math_dep, jansson],
)
