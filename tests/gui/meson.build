subdir('harness')
subdir('poster')
gui_test_options += {'depends': [gui_test_options['depends'], poster]}
subdir('sampler')
gui_test_options += {'depends': [gui_test_options['depends'], sampler]}
subdir('pad')
subdir('winch')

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
  'kept-build',
  'monkey',
  'inspector',
  'optics',
  'outline',
  'own-tools',
  'pack-panel',
  'packs',
  'palette',
  'picking',
  'play-test',
  'plugins-page',
  'prefabs',
  'forecast',
  'recovery',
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
  'gui-player',
  executable(
    'test-player',
    'test-player.c',
    c_args: '-DPAD_FOLDER="@0@"'.format(pad_folder),
    dependencies: gui_harness,
  ),
  kwargs: gui_test_options + {'depends': [gui_test_options['depends'], pad]},
)

test(
  'gui-jigsaw',
  executable('test-jigsaw', 'test-jigsaw.c', dependencies: [gui_harness, gdk_pixbuf]),
  kwargs: gui_test_options,
)

test(
  'gui-reloading',
  executable('test-reloading', 'test-reloading.c', dependencies: gui_harness),
  kwargs: gui_test_options + {'depends': [gui_test_options['depends'], winches]},
)
