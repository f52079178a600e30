# The solver depends on libc and libm alone.
libsolver = static_library(
  'solver',
  files('kernel-probe.c', 'simd.c', 'trig.c'),
  include_directories: engine_includes,
  dependencies: libm,
  gnu_symbol_visibility: 'hidden',
  override_options: ['optimization=' + (get_option('optimization') == '0' ? '0' : '3')],
  pic: true,
)
