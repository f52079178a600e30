benchmark(
  'jigsaw',
  executable(
    'bench-jigsaw',
    'bench-jigsaw.c',
    include_directories: bench_includes,
    dependencies: [test_support, gdk_pixbuf],
  ),
  depends: plugins,
  timeout: 600,
)
