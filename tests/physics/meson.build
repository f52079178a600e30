physics_scenes = declare_dependency(
  include_directories: include_directories('.'),
  link_with: static_library(
    'physics-scenes',
    files('body-poses.c', 'body-scenes.c', 'contraption.c', 'poses.c', 'scenes.c'),
    dependencies: dejeweled_private,
  ),
  dependencies: dejeweled_private,
)

foreach name : ['contacts', 'determinism', 'impacts', 'memory', 'motion', 'rigidity']
  test(
    'physics-' + name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: [test_support, physics_scenes]),
    kwargs: test_options,
  )
endforeach

physics_rig = static_library(
  'physics-rig',
  files('props.c', 'rig-build.c', 'rig-run.c', 'strangers.c'),
  dependencies: test_support,
)

foreach name : [
  'body-collisions',
  'body-constraints',
  'body-contacts',
  'body-mass',
  'bounce',
  'crowds',
  'energy',
  'loads',
  'locality',
  'motors',
  'sleep',
  'springs',
  'subnormals',
  'worked-cases',
]
  test(
    'physics-' + name,
    executable('test-' + name, 'test-' + name + '.c', link_with: physics_rig, dependencies: test_support),
    kwargs: test_options,
  )
endforeach
