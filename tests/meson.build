# Each folder adds its programs to these lists.
unit_tests = []
window_tests = []
benchmarks = []
window_benchmarks = []
foreach folder : ['math', 'model', 'io', 'plot', 'cli', 'app']
  subdir(folder)
endforeach

# The tests for Windows run under wine.
on_windows = system == 'windows'
family = on_windows ? 'windows' : 'posix'
env = find_program('env')

test_dep = declare_dependency(
  include_directories: '.',
  link_with: static_library('drive', 'support/drive.c', f'support/system-@family@.c', dependencies: [cli_dep, gsl]),
  dependencies: [cli_dep, gsl],
)
test_env = {
  'BAYESCOPE': bayescope.full_path(),
  'G_DEBUG': on_windows ? 'fatal-criticals' : 'fatal-warnings', # GTK warns of what wine lacks.
  'G_SLICE': 'always-malloc',
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'LANGUAGE': 'en',
  'LC_ALL': 'C.UTF-8',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'support/leaks.txt',
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
}

foreach source : unit_tests
  program = executable(fs.stem(source), source, dependencies: test_dep)
  test(fs.stem(source), on_windows ? env : program, args: on_windows ? ['wine', program] : [],
    depends: [bayescope, translations], env: test_env, protocol: 'tap', suite: 'unit', timeout: 240)
endforeach

# What wait_until waits for is changed by callbacks, where clang does not see it.
window_args = cc.get_id() == 'clang' ? ['-Wno-for-loop-analysis'] : []
window_dep = declare_dependency(
  compile_args: window_args,
  link_with: static_library('window', 'support/window.c', f'support/screen/system-@family@.c', c_args: window_args,
    dependencies: [test_dep, app_dep]),
  dependencies: [test_dep, app_dep],
)
headless = find_program('../build-aux/headless')

# Under wine they share one X server, so they take turns.
foreach source : window_tests
  program = executable(fs.stem(source), source, dependencies: window_dep)
  test(fs.stem(source), on_windows ? env : headless, args: on_windows ? ['wine', program] : program,
    depends: programs, env: test_env, is_parallel: not on_windows, protocol: 'tap', suite: 'window', timeout: 240)
endforeach

if on_windows
  subdir_done()
endif

# What is built only on request. The target `extras` lets the checks compile it all.
extras = []
foreach source : benchmarks
  program = executable(fs.stem(source), source, dependencies: test_dep, build_by_default: false)
  benchmark(fs.stem(source), program, depends: bayescope, env: test_env, timeout: 600, verbose: true)
  extras += program
endforeach

foreach source : window_benchmarks
  program = executable(fs.stem(source), source, dependencies: window_dep, build_by_default: false)
  benchmark(fs.stem(source), headless, args: program, depends: bayescope,
    env: test_env + {'HEADLESS_SCREEN': '3840x2160'}, timeout: 600, verbose: true)
  extras += program
endforeach

foreach name : ['fuzz-table', 'fuzz-document']
  extras += build_target(name, 'fuzz' / name + '.c', dependencies: test_dep, build_by_default: false,
    target_type: get_option('fuzzers') ? 'executable' : 'static_library', link_args: '-fsanitize=fuzzer')
endforeach
alias_target('extras', extras)

subdir('ship')
