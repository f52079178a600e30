# With sanitizers, the unrolled loops take minutes to compile at -O3.
is_for_debugging = get_option('optimization') in ['0', '1']

# The solver depends on libc and libm alone.
solver_options = {
  'include_directories': engine_includes,
  'dependencies': libm,
  'gnu_symbol_visibility': 'hidden',
  'override_options': ['optimization=' + (is_for_debugging ? get_option('optimization') : '3')],
  'pic': true,
}

# The loops of a substep are compiled once for each number of lanes.
solver_widths = {'1': [], '4': []}
if host_machine.cpu_family() == 'x86_64'
  solver_widths += {'8': ['-mavx2']}
endif

solver_paths = []
foreach width, args : solver_widths
  solver_paths += static_library(
    'lanes-' + width,
    files(
      'lanes/contacts.c',
      'lanes/links.c',
      'lanes/machine.c',
      'lanes/many.c',
      'lanes/path.c',
      'lanes/rows.c',
      'lanes/strip.c',
    ),
    c_args: ['-DWIDTH=' + width, args],
    kwargs: solver_options,
  )
endforeach

libsolver = static_library(
  'solver',
  files(
    'array.c',
    'backstop.c',
    'braces.c',
    'broad-phase.c',
    'constraint-blocks.c',
    'constraint-order.c',
    'contact-blocks.c',
    'contact-colours.c',
    'contact-search.c',
    'control.c',
    'crossings.c',
    'elimination.c',
    'islands.c',
    'kernel-probe.c',
    'leashes.c',
    'machine-choice.c',
    'machine-plan.c',
    'machine.c',
    'particle-index.c',
    'ramps.c',
    'shapes.c',
    'simd.c',
    'snapshot.c',
    'solver.c',
    'step.c',
    'sweep.c',
    'touches.c',
    'trig.c',
  ),
  link_whole: solver_paths,
  kwargs: solver_options,
)
