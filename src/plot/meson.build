plot_sources = files(
  'axes.c',
  'canvas.c',
  'curve-table.c',
  'curves.c',
  'cutting.c',
  'density-points.c',
  'export.c',
  'figure-form.c',
  'figure.c',
  'handles.c',
  'ink.c',
  'labels.c',
  'legend.c',
  'marks.c',
  'notes.c',
  'painter.c',
  'palette.c',
  'paths.c',
  'pins.c',
  'placing.c',
  'png-writer.c',
  'readout.c',
  'report-layer.c',
  'retouching.c',
  'scatter.c',
  'svg-writer.c',
  'text.c',
  'ticks.c',
  'typeset.c',
)
subdir('decision')
subdir('estimation')
subdir('publish')
subdir('regression')

plot_dep = declare_dependency(
  link_with: static_library('plot', plot_sources, c_pch: gio_pch, dependencies: [model_dep, pangocairo, libpng, cgif]),
  link_whole: static_library('player', player_resources, dependencies: gio),
  dependencies: [model_dep, pangocairo],
)
