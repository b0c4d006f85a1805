examples += ['data/fitted-fish']

install_data('../../tables/fish.csv', '../../tables/iris.csv', install_dir: datadir / 'bayescope/tables')
