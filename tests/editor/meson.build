test(
  'desktop',
  executable('test-desktop', 'test-desktop.c', dependencies: test_support),
  kwargs: test_options + {'depends': [desktop_file, metainfo_file]},
)

foreach name : [
  'board',
  'board-bodies',
  'checker',
  'common-value',
  'live',
  'outline-model',
  'progress-file',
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
