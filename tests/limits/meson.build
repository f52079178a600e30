# A sanitizer's own memory is past any cap.
if get_option('b_sanitize') == 'none'
  test(
    'limits',
    executable('test-limits', 'test-limits.c', dependencies: [test_support, libarchive]),
    kwargs: test_options + {'depends': plugins + [cli]},
  )
endif

test(
  'reach',
  executable(
    'test-reach',
    'test-reach.c',
    c_args: '-DROD_MODULE="@0@"'.format(meson.project_build_root() / 'plugins/rod.so'),
    dependencies: test_support,
  ),
  kwargs: test_options + {'depends': plugins + [cli]},
)

test(
  'as-saved',
  executable('test-as-saved', 'test-as-saved.c', dependencies: test_support),
  kwargs: test_options,
)
