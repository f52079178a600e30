faults = declare_dependency(
  link_whole: static_library('faults', 'faults.c', dependencies: test_support),
  dependencies: test_support,
)

test(
  'faults-saving',
  executable('test-saving', 'test-saving.c', dependencies: faults),
  kwargs: test_options + {'depends': plugins + [cli]},
)
if get_option('editor')
  test(
    'faults-keeping',
    executable(
      'test-keeping',
      'test-keeping.c',
      dependencies: [faults, widgets],
    ),
    kwargs: test_options,
  )
endif
