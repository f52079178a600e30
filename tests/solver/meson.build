# These link the solver alone, so they can reach what the library hides.
foreach name : ['broad-phase', 'kernels', 'solver', 'trig']
  test(
    'solver-' + name,
    executable(
      'test-' + name,
      'test-' + name + '.c',
      include_directories: engine_includes,
      link_whole: [libsolver, libsolver_checks],
      dependencies: [gio, libm],
    ),
    kwargs: test_options,
  )
endforeach
