test(
  'timeline',
  executable('test-timeline', 'test-timeline.c', dependencies: test_support),
  kwargs: test_options,
)
