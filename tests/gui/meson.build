subdir('harness')
subdir('sampler')
gui_test_options += {'depends': [gui_test_options['depends'], sampler]}

foreach name : [
  'checks',
  'convert',
  'files',
  'first-level',
  'monkey',
  'inspector',
  'outline',
  'pack-panel',
  'plugins-page',
  'recovery',
  'window',
]
  test(
    'gui-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: gui_harness),
    kwargs: gui_test_options,
  )
endforeach
