game_player = declare_dependency(
  link_with: static_library('game-player', 'player.c', dependencies: test_support),
  include_directories: '.',
  dependencies: test_support,
)

foreach name : [
  'bridge', 'copies', 'early-ends', 'editing', 'heron-gorge', 'making', 'making-bodies',
  'materials', 'own-sounds', 'packs', 'pictures', 'progress', 'pumpkin-run', 'rude-awakening',
  'runs', 'share', 'sound',
]
  test(
    'game-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: game_player),
    kwargs: test_options + {'depends': plugins + [cli]},
  )
endforeach
