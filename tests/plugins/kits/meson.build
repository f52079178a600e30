foreach name : [
  'machines', 'fields', 'spawners', 'jewels', 'ragdoll', 'signals', 'driven', 'bundled-levels',
]
  test(
    name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: test_support),
    kwargs: test_options,
  )
endforeach

foreach name : ['art', 'jigsaw-cut', 'jigsaw-kept', 'jigsaw-play']
  test(
    name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: easel),
    kwargs: test_options,
  )
endforeach

foreach name : ['optics', 'optics-cues', 'optics-game']
  test(
    name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: [test_support, json_glib]),
    kwargs: test_options,
  )
endforeach
