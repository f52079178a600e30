subdir('harness')

foreach name : [
  'convert',
  'files',
  'first-level',
  'monkey',
  'recovery',
  'window',
]
  test(
    'gui-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: gui_harness),
    kwargs: gui_test_options,
  )
endforeach
