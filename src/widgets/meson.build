widgets_sources = files(
  'control-view.c',
  'field.c',
  'form-view.c',
  'glider.c',
  'page.c',
  'plot-keyboard.c',
  'plot-pointer.c',
  'plot-popovers.c',
  'plot-tiles.c',
  'plot-view.c',
  'presenter-bar.c',
  'probe-bar.c',
  'progress-overlay.c',
  'report-view.c',
  'slider.c',
  'text-editor.c',
  'theme.c',
  'zoom-bar.c',
)

widgets_dep = declare_dependency(
  link_with: static_library('widgets', widgets_sources, c_pch: gtk_pch, dependencies: [plot_dep, adwaita]),
  link_whole: static_library('ui', ui_resources, dependencies: gio),
  dependencies: [plot_dep, adwaita],
)
