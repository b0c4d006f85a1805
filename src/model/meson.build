model_sources = files(
  'amount.c',
  'cell.c',
  'csv.c',
  'density-edits.c',
  'density-form.c',
  'density-points.c',
  'digits.c',
  'document.c',
  'edit.c',
  'expression.c',
  'form.c',
  'glide.c',
  'histogram.c',
  'job.c',
  'label-edits.c',
  'layers.c',
  'lesson.c',
  'live-text.c',
  'names.c',
  'notation.c',
  'number-list.c',
  'numbers.c',
  'pin.c',
  'problem.c',
  'report.c',
  'retouch-edits.c',
  'retouch.c',
  'shares.c',
  'sliders.c',
  'slow-edit.c',
  'subject.c',
  'symbols.c',
  'view.c',
)
subdir('decision')
subdir('estimation')
subdir('regression')

model_dep = declare_dependency(
  link_with: static_library('model', model_sources, c_pch: gio_pch, dependencies: math_dep),
  dependencies: math_dep,
)
