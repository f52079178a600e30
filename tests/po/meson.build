test(
  'translations',
  executable('test-translations', 'test-translations.c', dependencies: test_support),
  kwargs: test_options + {'depends': plugins + catalogues + [cli]},
)
