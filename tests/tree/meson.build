test(
  'layers',
  executable('test-layers', 'test-layers.c', dependencies: test_support),
  kwargs: test_options,
)
