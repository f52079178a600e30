benchmark(
  'load',
  executable('bench-load', 'bench-load.c', dependencies: dejeweled_private),
  depends: plugins,
  timeout: 600,
)
