
test(
  'desktop',
  executable('test-desktop', 'test-desktop.c', dependencies: test_support),
  kwargs: test_options + {'depends': [desktop_file, metainfo_file]},
)
if is_variable('editor') and is_variable('test_support')
  foreach name : [
    'checker',
    'common-value',
    'outline-model',
    'project',
    'soundtrack',
    'typed-value',
    'worker',
  ]
    test(
      'editor-' + name,
      executable('test-' + name, 'test-@0@.c'.format(name), dependencies: [widgets, test_support]),
      kwargs: test_options,
    )
  endforeach
endif
foreach name : ['live', 'progress-file']
  test(
    name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: [test_support, widgets]),
    kwargs: test_options,
  )
endforeach
foreach name : ['board', 'board-bodies']
  test(
    name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: [widgets, test_support]),
    kwargs: test_options,
  )
endforeach
