# The icon, the version and the manifest that a program for Windows holds.
icon_sizes = []
foreach size : ['16', '24', '32', '48', '64', '256']
  icon_sizes += custom_target(input: '../icons' / app_id + '.svg', output: size + '.png',
    command: [find_program('rsvg-convert'), '-w', size, '-o', '@OUTPUT@', '@INPUT@'])
endforeach
icon = custom_target(input: icon_sizes, output: 'bayescope.ico',
  command: [find_program('icotool'), '--create', '-o', '@OUTPUT@', '@INPUT@'])

script = configure_file(input: 'bayescope.rc.in', output: '@BASENAME@',
  configuration: {'VERSION': meson.project_version(), 'NUMBERS': meson.project_version().replace('.', ',')})
program_resources = import('windows').compile_resources(script, depends: icon, depend_files: 'bayescope.manifest',
  include_directories: include_directories('.'))
