test(
  'release-files',
  executable('test-files', 'test-files.c', dependencies: test_support),
  kwargs: test_options + {'depends': plugins + [cli]},
)
if get_option('editor')
  test(
    'release-progress',
    executable('test-progress', 'test-progress.c', dependencies: [test_support, widgets]),
    kwargs: test_options,
  )
endif
