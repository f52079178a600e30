benchmark(
  'paint',
  executable(
    'bench-paint',
    'bench-paint.c',
    c_args: shapes_args,
    include_directories: bench_includes,
    dependencies: dejeweled_private,
  ),
  depends: [plugins, shapes_module],
  timeout: 600,
)

benchmark(
  'pictured',
  executable(
    'bench-pictured',
    'bench-pictured.c',
    include_directories: bench_includes,
    dependencies: dejeweled_private,
  ),
  depends: plugins,
  timeout: 600,
)
