examples += ['data/fitted-fish', 'data/few-rows']

install_data('../../tables/fish.csv', '../../tables/iris.csv', install_dir: datadir / 'bayescope/tables')
