plot_sources = files(
  'axes.c', 'canvas.c', 'curve-table.c', 'curves.c', 'export.c', 'figure.c', 'handles.c', 'labels.c', 'palette.c', 'paths.c',
  'report-layer.c', 'text.c', 'ticks.c',
  'decision/decision-figure.c', 'decision/frequencies.c', 'decision/line.c', 'decision/line-classes.c',
  'decision/line-errors.c', 'decision/line-ratio.c', 'decision/line-regions.c', 'decision/line-samples.c',
  'decision/simulation.c', 'decision/two-classes.c',
)
subdir('data')
subdir('plane')
subdir('estimation')
subdir('regression')

plot_dep = declare_dependency(
  link_with: static_library('plot', plot_sources, dependencies: [model_dep, pangocairo, libpng]),
  dependencies: [model_dep, pangocairo],
)
