plot_sources += files('frames.c', 'gif-writer.c', 'html-writer.c', 'publish.c', 'quantiser.c')
player_resources = gnome.compile_resources('player-resources', 'player.gresource.xml', c_name: 'bs_player')
