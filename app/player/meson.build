player_sources = files(
  'adjustables.c',
  'build.c',
  'build-view-actions.c',
  'build-view.c',
  'level-list.c',
  'pack-loader.c',
  'play-test.c',
  'player-window.c',
  'saved-game.c',
  'signature.c',
) + [
  gnome.compile_resources('player-resources', 'player.gresource.xml', c_name: 'dj_player'),
]
