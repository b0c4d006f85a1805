validators = {
  'desktop-entry': ['desktop-file-validate', [desktop_file]],
  'metainfo': ['appstreamcli', ['validate', '--no-net', metainfo_file]],
}
foreach name, validator : validators
  program = find_program(validator[0], required: false, disabler: true)
  test(name, program, args: validator[1], suite: 'ship')
endforeach

test('manual', find_program('test-manual'), args: [bayescope, files('../../data/bayescope.1')], env: test_env, suite: 'ship')
test('install', find_program('test-install'), args: [bayescope.full_path(), meson.project_build_root(), get_option('prefix')],
  depends: [bayescope, translations, desktop_file, metainfo_file, mime_file], env: test_env, suite: 'ship', timeout: 120)
# test('translations', find_program('../../build-aux/update-translations'), args: '--check', suite: 'ship', timeout: 120)
