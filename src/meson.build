# Each folder is a library that sees only those below it: math ← model ← io, plot ← cli, widgets ← app.
src_include = include_directories('.')

subdir('math')
subdir('model')
subdir('io')
subdir('plot')
subdir('cli')
subdir('widgets')
subdir('app')

bayescope = executable('bayescope', 'main.c', dependencies: [cli_dep, app_dep], install: true)
