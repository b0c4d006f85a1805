math_sources = files('base.c', 'parallel.c', 'rows.c', 'transform.c')
subdir('decide')
subdir('estimate')
subdir('families')
subdir('fit')
subdir('numeric')
subdir('regress')

math_dep = declare_dependency(
  link_with: static_library('math', math_sources, c_pch: gio_pch, dependencies: [system_dep, gsl, rmath, libm]),
  dependencies: [system_dep, libm],
)
