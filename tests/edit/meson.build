foreach name : [
  'align',
  'array',
  'bodies',
  'clip',
  'combine',
  'duplicate',
  'links',
  'organise',
  'own-tools',
  'pictured-body',
  'poser',
  'prefabs',
  'random-edits',
  'riding',
  'smooth',
  'split',
  'take-pose',
  'transform',
  'weld',
]
  test(
    'edit-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: test_support),
    kwargs: test_options,
  )
endforeach
