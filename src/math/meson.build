math_sources = files('base.c', 'rows.c')
subdir('families')
subdir('line')
subdir('space')
subdir('fit')
subdir('estimate')
subdir('regress')

math_dep = declare_dependency(
  link_with: static_library('math', math_sources, include_directories: src_include, dependencies: [gio, gsl, rmath, libm]),
  include_directories: src_include,
  dependencies: [gio, libm],
)
