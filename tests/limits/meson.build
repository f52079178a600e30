# A sanitizer's own memory is past any cap.
if get_option('b_sanitize') == 'none'
  test(
    'limits',
    executable('test-limits', 'test-limits.c', dependencies: [test_support, libarchive]),
    kwargs: test_options + {'depends': plugins + [cli]},
  )
endif
