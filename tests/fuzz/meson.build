fuzz_targets = declare_dependency(
  link_with: static_library(
    'fuzz-targets',
    'baked.c',
    'exercise.c',
    'game.c',
    'targets.c',
    dependencies: [test_support, libarchive],
  ),
  dependencies: test_support,
)

test(
  'fuzz-replay',
  executable('test-replay', 'test-replay.c', dependencies: fuzz_targets),
  kwargs: test_options,
)

if get_option('fuzz')
  executable('fuzzer', 'fuzzer.c', dependencies: fuzz_targets, link_args: '-fsanitize=fuzzer')
endif
