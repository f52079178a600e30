benchmark(
  'growth',
  executable('bench-growth', 'bench-growth.c', include_directories: bench_includes, dependencies: [gio, libm]),
  args: cli,
  depends: plugins,
  timeout: 1800,
)
