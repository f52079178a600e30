subdir('harness')
subdir('pad')
subdir('poster')
subdir('sampler')
subdir('winch')
gui_test_options += {'depends': [gui_test_options['depends'], pad, poster, sampler, winches]}

foreach name : [
  'art',
  'checks',
  'convert',
  'editing-arrange',
  'editing-bodies',
  'editing-clipboard',
  'editing-draw',
  'editing-fields',
  'editing-machines',
  'editing-refusals',
  'editing-select',
  'editing-view',
  'files',
  'first-level',
  'forecast',
  'inspector',
  'kept-build',
  'monkey',
  'optics',
  'outline',
  'own-tools',
  'pack-panel',
  'packs',
  'palette',
  'picking',
  'play-test',
  'player',
  'plugins-page',
  'prefabs',
  'recovery',
  'reloading',
  'rules',
  'solve',
  'window',
  'wires',
]
  test(
    'gui-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: gui_harness),
    kwargs: gui_test_options,
  )
endforeach

test(
  'gui-jigsaw',
  executable('test-jigsaw', 'test-jigsaw.c', dependencies: [gui_harness, gdk_pixbuf]),
  kwargs: gui_test_options,
)

if get_option('web')
  test('gui-guide', executable('test-guide', 'test-guide.c', dependencies: gui_harness),
       kwargs: gui_test_options)
endif
