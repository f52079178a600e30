add_languages('cpp', native: false)

peers = [dependency('box2d', include_type: 'system'), cc.find_library('chipmunk')]

# Its header has the same name as Box2D 2.4's, so only its own adapter may see it.
box2d3_prefix = get_option('box2d3')
if box2d3_prefix != ''
  peers += declare_dependency(
    compile_args: '-DHAVE_BOX2D3',
    link_with: static_library(
      'box2d3-adapter',
      files('box2d3-bodies.c', 'box2d3.c'),
      c_args: ['-isystem', box2d3_prefix / 'include'],
      dependencies: physics_scenes,
    ),
    link_args: box2d3_prefix / 'lib/libbox2d.a',
  )
endif

ours = declare_dependency(
  include_directories: bench_includes,
  link_with: static_library(
    'bench-physics',
    files('dejeweled.c', 'trials.c'),
    include_directories: bench_includes,
    dependencies: physics_scenes,
  ),
  dependencies: physics_scenes,
)

benchmark(
  'peers',
  executable(
    'bench-peers',
    files('bench-peers.c', 'box2d2.cpp', 'chipmunk.c', 'engine.c', 'runs.c'),
    dependencies: [ours, peers],
  ),
  depends: plugins,
  timeout: 3600,
)

benchmark(
  'variants',
  executable('bench-variants', 'bench-variants.c', dependencies: ours),
  depends: plugins,
  timeout: 3600,
)

# It times nothing, but it needs the benchmarks' libraries.
second_opinion = executable(
  'second-opinion',
  files('box2d2-bodies.cpp', 'second-opinion.c'),
  dependencies: [ours, peers],
)
benchmark('second-opinion', second_opinion, depends: plugins)
test('physics-second-opinion', second_opinion, kwargs: test_options)

# It has only what pkg-config gives a stranger: the public headers and the arithmetic flags.
outside_module = shared_module('outside', 'outside.c', name_prefix: '', dependencies: dejeweled)

benchmark(
  'solver',
  executable(
    'bench-solver',
    'bench-solver.c',
    c_args: '-DOUTSIDE_FOLDER="@0@"'.format(meson.current_build_dir()),
    dependencies: ours,
  ),
  depends: [plugins, outside_module],
  timeout: 600,
)
