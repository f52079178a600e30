test(
  'search',
  executable('test-search', 'test-search.c', dependencies: test_support),
  kwargs: test_options + {'depends': plugins + [race_parts]},
)

test(
  'solve',
  executable('test-solve', 'test-solve.c', dependencies: [test_support, json_glib]),
  kwargs: test_options + {'depends': plugins + [cli]},
)
