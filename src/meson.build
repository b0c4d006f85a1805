# Each folder is a library that sees only those below it: system ← math ← model ← io, plot ← cli, widgets ← app.
src_include = include_directories('.')
gio_pch = '../../build-aux/pch/gio-pch.h'
gtk_pch = '../../build-aux/pch/gtk-pch.h'

subdir('system')
subdir('math')
subdir('model')
subdir('io')
subdir('plot')
subdir('cli')
subdir('widgets')
subdir('app')

window = shared_module('window', 'app/entry.c', dependencies: app_dep, name_prefix: '',
  name_suffix: system == 'windows' ? 'dll' : 'so', install: true, install_dir: 'lib/bayescope')
bayescope = executable('bayescope', 'main.c', program_resources, dependencies: [cli_dep, gmodule], link_depends: window,
  win_subsystem: 'windows', install: true)
programs = [bayescope]
# A program for Windows either always has a console or never. In a terminal, "bayescope" finds this one first,
# once build-aux/windows has named it bayescope.com.
if system == 'windows'
  bayescope = executable('bayescope-console', 'main.c', program_resources, dependencies: [cli_dep, gmodule],
    link_depends: window, install: true)
  programs += bayescope
endif
