datadir = get_option('datadir')

subdir('examples')
subdir('icons')
program_resources = []
if system == 'windows'
  subdir('windows')
endif

desktop_file = i18n.merge_file(input: app_id + '.desktop.in', output: '@BASENAME@', type: 'desktop', po_dir: '../po',
  install: true, install_dir: datadir / 'applications')
metainfo_file = i18n.merge_file(input: app_id + '.metainfo.xml.in', output: '@BASENAME@', po_dir: '../po',
  install: true, install_dir: datadir / 'metainfo')
mime_file = i18n.merge_file(input: app_id + '.mime.xml.in', output: '@BASENAME@', po_dir: '../po',
  install: true, install_dir: datadir / 'mime/packages')
install_man('bayescope.1')

gnome.post_install(
  gtk_update_icon_cache: find_program('gtk4-update-icon-cache', 'gtk-update-icon-cache', required: false).found(),
  update_desktop_database: find_program('update-desktop-database', required: false).found(),
  update_mime_database: true,
)
