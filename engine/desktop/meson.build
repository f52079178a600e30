desktop_sources = files(
  'convert/bake.c',
  'convert/convert.c',
  'level/assets.c',
  'level/files.c',
  'level/host.c',
  'level/identity.c',
  'level/instance-merge.c',
  'level/instances.c',
  'level/level-file.c',
  'level/merge.c',
  'level/old-progress.c',
  'level/origin.c',
  'level/pack.c',
  'level/part-merge.c',
  'level/paths.c',
  'level/pictures.c',
  'level/placement.c',
  'level/prefab-change.c',
  'level/prefab.c',
  'level/project.c',
  'level/retype.c',
  'level/shipment.c',
  'level/strip-picture.c',
  'level/strip-sound.c',
  'level/strip-stream.c',
  'level/unclaimed.c',
  'level/unpack.c',
  'level/users.c',
  'level/xml-crowding.c',
  'level/xml-escape.c',
  'level/xml-parse.c',
  'level/xml-read.c',
  'level/xml-write.c',
  'level/zip.c',
  'modules/blame.c',
  'modules/error.c',
  'modules/folders.c',
  'modules/guard.c',
  'modules/host.c',
  'modules/module-files.c',
  'modules/registry.c',
  'proof/check-lengths.c',
  'proof/check-rules.c',
  'proof/check.c',
  'proof/pose.c',
  'proof/trial-pool.c',
  'proof/trial.c',
  'proof/verify.c',
  'proof/world.c',
  'region/cut.c',
  'region/region.c',
  'region/rings.c',
  'render/fill.c',
  'render/images.c',
  'render/ink.c',
  'render/raster.c',
  'render/renderer.c',
  'render/sheets.c',
  'render/sprite.c',
  'render/trace.c',
  'search/archive.c',
  'search/attempt.c',
  'search/keys.c',
  'search/plan.c',
  'search/report.c',
  'search/search.c',
  'search/sketch.c',
  'search/structures.c',
  'search/vary.c',
  'search/workshop.c',
)

# The library finds its data relative to itself, so an install can be moved as a whole.
up_to_prefix = ''
foreach folder : get_option('libdir').split('/')
  up_to_prefix = up_to_prefix / '..'
endforeach
layout_args = [
  '-DDJ_PLUGINS_FROM_LIBRARY="@0@"'.format(api_name),
  '-DDJ_DATA_FROM_LIBRARY="@0@"'.format(up_to_prefix / data_dir),
  '-DDJ_PROGRAMS_FROM_LIBRARY="@0@"'.format(up_to_prefix / get_option('bindir')),
  '-DDJ_LOCALE_FROM_LIBRARY="@0@"'.format(up_to_prefix / get_option('localedir')),
]

symbols = custom_target(
  output: 'symbols.map',
  input: runtime_headers + desktop_headers,
  command: [list_symbols, 'DEJEWELED_PRIVATE_' + meson.project_version(), '@INPUT@'],
  capture: true,
)

# It holds the runtime too, but no part types: on the desktop those are modules.
libdejeweled = shared_library(
  api_name,
  desktop_sources,
  c_args: ['-DG_LOG_DOMAIN="Dejeweled"', layout_args],
  include_directories: engine_includes,
  link_whole: [libruntime_core, libsolver_checks],
  link_args: ['-Wl,--version-script=' + symbols.full_path(), '-Wl,-Bsymbolic-functions'],
  link_depends: symbols,
  dependencies: [libm, gio, gmodule, libxml, libarchive, pangocairo, gdk_pixbuf, libjpeg,
                 geos, sound_libraries],
  gnu_symbol_visibility: 'hidden',
  version: library_version,
  install: true,
)

# What a stranger's plugin or program sees: the installed headers alone.
dejeweled = declare_dependency(
  include_directories: public_includes,
  link_with: libdejeweled,
  dependencies: libm,
)

# What only an editor needs is linked into it, so that the library need not export it.
libediting = static_library(
  'editing',
  'edit/align.c',
  'edit/array.c',
  'edit/bodies.c',
  'edit/clip.c',
  'edit/combine.c',
  'edit/delete.c',
  'edit/duplicate.c',
  'edit/joints.c',
  'edit/links.c',
  'edit/locks.c',
  'edit/make-prefab.c',
  'edit/organise.c',
  'edit/own-tools.c',
  'edit/pictured-body.c',
  'edit/poser.c',
  'edit/reshape.c',
  'edit/riders.c',
  'edit/riding.c',
  'edit/route.c',
  'edit/select.c',
  'edit/silhouette.c',
  'edit/smooth.c',
  'edit/split.c',
  'edit/take-pose.c',
  'edit/weld-values.c',
  'edit/weld.c',
  'edit/wholes.c',
  'edit/wires.c',
  'level/history.c',
  'proof/timeline-trail.c',
  'proof/timeline.c',
  'render/index.c',
  c_args: '-DG_LOG_DOMAIN="Dejeweled"',
  include_directories: engine_includes,
  dependencies: [gio, cairo, gdk_pixbuf],
  gnu_symbol_visibility: 'hidden',
)

# What our own programs and tests see.
dejeweled_private = declare_dependency(
  include_directories: engine_includes,
  link_with: libediting,
  dependencies: [dejeweled, gio, cairo],
)

import('pkgconfig').generate(
  name: 'Dejeweled',
  filebase: api_name,
  description: 'Levels, plugins and the physics engine of Dejeweled',
  libraries: ['-L${libdir}', '-l' + api_name, '-Wl,-rpath,${libdir}', '-lm'],
  requires: ['gio-2.0', 'cairo'],
  subdirs: api_name,
  extra_cflags: arithmetic_args,
  variables: {'plugindir': '${libdir}' / api_name},
)

# A library that finds this file beside itself is running from the build tree.
configure_file(
  input: 'uninstalled.ini.in',
  output: 'uninstalled.ini',
  configuration: {'build': meson.project_build_root(), 'source': meson.project_source_root()},
)
