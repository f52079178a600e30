foreach name : ['outlines', 'welding', 'plates', 'kits', 'game']
  test(
    'bodies-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: game_player),
    kwargs: test_options + {'depends': plugins + [cli]},
  )
endforeach
