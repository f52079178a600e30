xvfb_run = find_program('xvfb-run', required: false)
bench_panels = executable(
  'bench-panels',
  'bench-panels.c',
  include_directories: bench_includes,
  dependencies: widgets,
)
if xvfb_run.found()
  benchmark(
    'panels',
    xvfb_run,
    args: ['-a', 'env', 'GSK_RENDERER=cairo', 'GTK_A11Y=none', 'G_DEBUG=', bench_panels],
    env: test_env,
    depends: plugins,
    timeout: 900,
  )
endif
benchmark(
  'editing',
  executable(
    'bench-editing',
    'bench-editing.c',
    include_directories: bench_includes,
    dependencies: [widgets, test_support],
  ),
  env: test_env,
  depends: plugins,
  timeout: 900,
)
benchmark(
  'forecast',
  executable(
    'bench-forecast',
    'bench-forecast.c',
    include_directories: bench_includes,
    dependencies: [widgets, test_support],
  ),
  env: test_env,
  depends: plugins,
  timeout: 900,
)
