
test(
  'desktop',
  executable('test-desktop', 'test-desktop.c', dependencies: test_support),
  kwargs: test_options + {'depends': [desktop_file, metainfo_file]},
)
