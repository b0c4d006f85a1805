# Each folder adds its programs to these lists.
unit_tests = []
benchmarks = []
subdir('math/line')
subdir('math/space')
subdir('math/fit')
subdir('math/estimate')
subdir('math/regress')
subdir('io/table')

test_dep = declare_dependency(include_directories: '.', dependencies: [io_dep, gsl])
test_env = {
  'G_DEBUG': 'fatal-warnings',
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'LANGUAGE': 'en',
  'LC_ALL': 'C.UTF-8',
}

foreach source : unit_tests
  test(fs.stem(source), executable(fs.stem(source), source, dependencies: test_dep),
    env: test_env, protocol: 'tap', suite: 'unit', timeout: 240)
endforeach

foreach source : benchmarks
  benchmark(fs.stem(source), executable(fs.stem(source), source, dependencies: test_dep, build_by_default: false),
    env: test_env, timeout: 600, verbose: true)
endforeach
