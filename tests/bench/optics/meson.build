benchmark(
  'optics',
  executable('bench-optics', 'bench-optics.c', dependencies: test_support),
  depends: plugins,
  timeout: 600,
)
