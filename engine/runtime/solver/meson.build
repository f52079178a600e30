# The solver depends on libc and libm alone.
stepping_sources = files(
  '../base/memory.c',
  'alarms.c',
  'bounding-circles.c',
  'broad-phase.c',
  'collision.c',
  'constraint-blocks.c',
  'contact-search.c',
  'contact-store.c',
  'direct-solve.c',
  'impacts.c',
  'islands.c',
  'narrow-phase.c',
  'newton-matrix.c',
  'newton.c',
  'patch-gather.c',
  'patch-rows.c',
  'patch-shift.c',
  'patch.c',
  'pushes.c',
  'rows.c',
  'step.c',
  'supports.c',
  'surfaces.c',
  'sweep.c',
  'touches.c',
  'trig.c',
)
setting_up_sources = files(
  'assemblies.c',
  'bodies.c',
  'census.c',
  'constraint-order.c',
  'control.c',
  'crossings.c',
  'direct-choice.c',
  'direct-plan.c',
  'easing.c',
  'elimination.c',
  'hulls.c',
  'interior-point.c',
  'kernel-probe.c',
  'losses.c',
  'mouse-joint.c',
  'particle-index.c',
  'ramps.c',
  'shapes.c',
  'simd.c',
  'snapshot.c',
  'solver.c',
  'welding.c',
)
solver_sources = stepping_sources + setting_up_sources

# With sanitizers, the unrolled loops take minutes to compile at -O3.
unrolled_args = get_option('optimization') in ['0', '1'] ? [] : [dense_args, '-O3']
unrolled_args += code_model_args

# The loops of a substep are compiled once for each number of lanes.
wide_lane_sources = files('lanes/box-search.c', 'lanes/contacts.c', 'lanes/direct-solve.c',
                          'lanes/hinges.c', 'lanes/links.c', 'lanes/manifolds.c', 'lanes/nodes.c',
                          'lanes/rebase.c', 'lanes/rows.c')
one_lane_source = files('lanes/general.c')

solver_widths = {'4': []}
solver_args = []
# On Windows, GCC does not align the stack for 32-byte vectors.
if host_machine.cpu_family() == 'x86_64' and host_machine.system() != 'windows'
  solver_widths += {'8': '-mavx2'}
  solver_args += '-DHAVE_AVX2_LOOPS'
endif

solver_loops = [
  static_library('lanes-1', one_lane_source, c_args: [compact_args, '-DWIDTH=1'],
                 kwargs: runtime_options),
]
foreach width, extension : solver_widths
  solver_loops += static_library('lanes-' + width, wide_lane_sources,
                                 c_args: [unrolled_args, extension, '-DWIDTH=' + width],
                                 kwargs: runtime_options)
endforeach

libsolver_setup = static_library('solver-setup', setting_up_sources,
                                 c_args: [small_args, solver_args], kwargs: runtime_options)
libsolver = static_library(
  'solver',
  stepping_sources,
  c_args: unrolled_args,
  link_whole: [solver_loops, libsolver_setup],
  kwargs: runtime_options,
)

# For checking the vector loops against the scalar ones, which a game has no need to do.
libsolver_checks = static_library(
  'solver-checks',
  'simd-choice.c',
  wide_lane_sources,
  c_args: [unrolled_args, '-DWIDTH=1'],
  build_by_default: false,
  kwargs: runtime_options,
)
