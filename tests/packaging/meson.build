test(
  'manuals',
  executable('test-manuals', 'test-manuals.c', dependencies: test_support),
  kwargs: test_options + {'depends': plugins + [cli]},
)
