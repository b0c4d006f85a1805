system_sources = files(system + '.c')
if system != 'windows'
  system_sources += files('posix.c')
endif

system_dep = declare_dependency(
  link_with: static_library('system', system_sources, include_directories: src_include, dependencies: gio),
  include_directories: src_include,
  dependencies: gio,
)
