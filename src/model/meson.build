model_sources = files(
  'cell.c', 'density-form.c', 'document.c', 'edit.c', 'form.c', 'names.c', 'number-list.c', 'numbers.c', 'problem.c',
  'report.c', 'shares.c', 'slow-edit.c', 'view.c',
  'decision/class-edits.c', 'decision/controls.c', 'decision/decision.c', 'decision/equations.c',
  'decision/frequencies.c',
  'decision/headline.c', 'decision/probe.c', 'decision/rule-controls.c', 'decision/rule-edits.c',
  'decision/rule-words.c', 'decision/simulation.c', 'decision/ties.c', 'decision/two-classes.c', 'decision/working.c',
)
subdir('data')
subdir('plane')
subdir('estimation')
subdir('regression')

model_dep = declare_dependency(
  link_with: static_library('model', model_sources, dependencies: math_dep),
  dependencies: math_dep,
)
