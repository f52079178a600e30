converting = static_library('converting', 'converting.c', dependencies: test_support)

foreach name : ['xspringies', 'json', 'svg-import', 'tmx-import', 'tmx-export']
  test(
    name,
    executable(
      'test-' + name,
      'test-' + name + '.c',
      link_with: converting,
      dependencies: [test_support, json_glib],
    ),
    kwargs: test_options,
  )
endforeach

foreach name : ['pictures', 'pack']
  test(
    'format-' + name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: easel),
    kwargs: test_options,
  )
endforeach
