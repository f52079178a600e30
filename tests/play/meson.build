race_parts = shared_module('race', 'race-parts.c', name_prefix: '', dependencies: dejeweled)
foreach name : [
  'check', 'forces', 'rules', 'spawning', 'surfaces', 'timeline', 'verify', 'wires', 'world',
]
  test(
    name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: test_support),
    kwargs: test_options + {'depends': plugins + [race_parts]},
  )
endforeach
