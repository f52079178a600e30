benchmark(
  'water',
  executable('bench-water', 'bench-water.c', dependencies: test_support),
  depends: plugins,
  timeout: 600,
)
