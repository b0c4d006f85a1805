# The validators are looked for when the tests run, since they may be installed after the build is set up.
test('desktop-entry', env, args: ['desktop-file-validate', desktop_file], suite: 'ship')
# The project has no home page. Newer validators ask for one, and older ones do not know the option that excuses it.
validate = 'appstreamcli validate --no-net "$0"'
test('metainfo', env, suite: 'ship',
  args: ['sh', '-c', f'@validate@ || @validate@ --override url-homepage-missing=info', metainfo_file])

test('manual', find_program('test-manual'), args: [bayescope, files('../../data/bayescope.1')], env: test_env, suite: 'ship')
test('install', find_program('test-install'), args: [bayescope.full_path(), meson.project_build_root(), get_option('prefix')],
  depends: [bayescope, translations, desktop_file, metainfo_file, mime_file], env: test_env, suite: 'ship', timeout: 120)
test('translations', find_program('../../build-aux/update-translations'), args: '--check', suite: 'ship', timeout: 120)
test('layers', find_program('test-layers'), suite: 'ship')
test('widths', find_program('test-widths'), suite: 'ship')
test('need', find_program('test-need'), suite: 'ship')
