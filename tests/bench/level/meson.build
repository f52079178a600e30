benchmark(
  'load',
  executable('bench-load', 'bench-load.c', include_directories: bench_includes, dependencies: dejeweled_private),
  depends: plugins,
  timeout: 600,
)

benchmark(
  'baked',
  executable('bench-baked', 'bench-baked.c', include_directories: bench_includes, dependencies: dejeweled_private),
  depends: plugins,
  timeout: 600,
)

benchmark(
  'verify',
  executable('bench-verify', 'bench-verify.c', dependencies: dejeweled_private),
  args: files('../../release/1/packs/first-cuts/first-cuts.djproject'),
  depends: plugins,
  timeout: 600,
)
