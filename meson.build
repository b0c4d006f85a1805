project('bayescope', 'c',
  version: '1.0.0',
  license: 'GPL-3.0-or-later',
  meson_version: '>= 1.0.0',
  default_options: ['b_pch=false', 'buildtype=debugoptimized', 'c_std=gnu11', 'warning_level=2'],
)

app_id = 'org.bayescope.Bayescope'
cc = meson.get_compiler('c')
fs = import('fs')
gnome = import('gnome')
i18n = import('i18n')
system = host_machine.system() == 'darwin' ? 'macos' : host_machine.system()

add_project_arguments(
  cc.get_supported_arguments(
    '-Wformat=2', '-Wmissing-prototypes', '-Wold-style-definition', '-Wpointer-arith',
    '-Wshadow', '-Wstrict-prototypes', '-Wundef', '-Wvla', '-Wwrite-strings',
    '-Wno-unused-parameter', '-Wno-missing-field-initializers',
    # Results must not depend on whether the processor fuses a multiplication with an addition.
    '-ffp-contract=off', '-fno-math-errno',
    # The window's module exports its entry alone, so calls within it are direct.
    '-fvisibility=hidden',
  ),
  '-D_GNU_SOURCE',
  '-DBS_APP_ID="@0@"'.format(app_id),
  '-DBS_VERSION="@0@"'.format(meson.project_version()),
  '-DG_LOG_DOMAIN="Bayescope"',
  '-DGETTEXT_PACKAGE="bayescope"',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74', '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8', '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2', '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
  language: 'c',
)

# Clang 14 takes a variable that is there only for its g_autoptr cleanup to be unused.
if cc.get_id() == 'clang'
  add_project_arguments('-Wno-unused-variable', language: 'c')
  # Tests look for GCC's sign that the leak checker is there.
  if get_option('b_sanitize').contains('address')
    add_project_arguments('-D__SANITIZE_ADDRESS__', language: 'c')
  endif
endif

# As deep a stack as on Linux, for every thread.
if system == 'windows'
  add_project_link_arguments('-Wl,--stack,8388608', language: 'c')
endif

gio = dependency('gio-2.0', version: '>= 2.74', include_type: 'system')
gmodule = dependency('gmodule-no-export-2.0', include_type: 'system')
gsl = dependency('gsl', include_type: 'system')
rmath = dependency('libRmath', include_type: 'system')
jansson = dependency('jansson', include_type: 'system')
expat = dependency('expat', include_type: 'system')
minizip = dependency('minizip', include_type: 'system')
pangocairo = dependency('pangocairo', include_type: 'system')
libpng = declare_dependency(dependencies: [dependency('libpng', include_type: 'system'), dependency('zlib')])
cgif = dependency('cgif', version: '>= 0.3', include_type: 'system')
adwaita = dependency('libadwaita-1', version: '>= 1.2', include_type: 'system')
md4c = dependency('md4c', include_type: 'system')
libm = cc.find_library('m')

subdir('po')
subdir('data')
subdir('ui')
ui_resources += icon_resources
subdir('src')

# All that is installed, without the tests.
alias_target('app', programs, translations, desktop_file, metainfo_file, mime_file)

subdir('tests')
