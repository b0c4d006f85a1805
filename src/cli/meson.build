cli_sources = files(
  'adjustments.c',
  'classify.c',
  'cli.c',
  'examples.c',
  'export.c',
  'save.c',
  'solve.c',
  'source.c',
  'table-source.c',
)

cli_dep = declare_dependency(
  link_with: static_library('cli', cli_sources, c_pch: gio_pch, dependencies: [io_dep, plot_dep]),
  dependencies: [io_dep, plot_dep],
)
