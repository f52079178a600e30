# These need only the C library.
runtime_headers = files(
  'dejeweled/actor.h',
  'dejeweled/base.h',
  'dejeweled/fault.h',
  'dejeweled/game.h',
  'dejeweled/geometry.h',
  'dejeweled/kernel-math.h',
  'dejeweled/kernel.h',
  'dejeweled/memory.h',
  'dejeweled/paint.h',
  'dejeweled/part.h',
  'dejeweled/physics.h',
  'dejeweled/plugin.h',
  'dejeweled/polygon.h',
  'dejeweled/property.h',
  'dejeweled/runtime/level.h',
  'dejeweled/runtime/pack.h',
  'dejeweled/runtime/registry.h',
  'dejeweled/runtime/world.h',
  'dejeweled/shapes.h',
  'dejeweled/trig.h',
)
desktop_headers = files(
  'dejeweled/format.h',
  'dejeweled/level.h',
  'dejeweled/pack.h',
  'dejeweled/region.h',
  'dejeweled/registry.h',
  'dejeweled/render.h',
  'dejeweled/world.h',
  'dejeweled/xml.h',
)

install_subdir('dejeweled', install_dir: get_option('includedir') / api_name)
list_symbols = find_program('../list-symbols.sh')
