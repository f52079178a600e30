physics_scenes = declare_dependency(
  include_directories: include_directories('.'),
  link_with: static_library(
    'physics-scenes',
    files('contraption.c', 'poses.c', 'scenes.c'),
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
