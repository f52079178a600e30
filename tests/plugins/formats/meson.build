converting = static_library('converting', 'converting.c', dependencies: test_support)

foreach name : [
  'xspringies', 'json', 'svg-import', 'svg-style', 'tmx-import', 'tmx-export', 'import-bodies',
  'tmx-tiles', 'rube',
]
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

# LeakSanitizer needs whole stacks to tell a leak of Cairo's own from ours: see fuzz/leaks.supp.
drawing_env = test_env
drawing_env.set('ASAN_OPTIONS', 'fast_unwind_on_malloc=0')

foreach name : ['pictures', 'pack']
  test(
    'format-' + name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: easel),
    kwargs: test_options + {'env': drawing_env},
  )
endforeach

add_languages('cpp', native: false)
test(
  'rube-box2d',
  executable(
    'test-rube-box2d',
    'box2d.cpp',
    'test-rube-box2d.c',
    link_with: converting,
    dependencies: [test_support, json_glib, dependency('box2d', include_type: 'system')],
  ),
  kwargs: test_options,
)
