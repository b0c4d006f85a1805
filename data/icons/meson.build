install_data(app_id + '.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')
install_data(app_id + '-symbolic.svg', install_dir: datadir / 'icons/hicolor/symbolic/apps')

# The program carries them too, so that they show when it is not installed.
icon_resources = gnome.compile_resources('icon-resources', 'icons.gresource.xml', c_name: 'bs_icons')
