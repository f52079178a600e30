test(
  'layers',
  executable(
    'test-layers',
    'test-layers.c',
    c_args: '-DLIBRARY="@0@"'.format(libdejeweled.full_path()),
    dependencies: test_support,
  ),
  kwargs: test_options,
)
