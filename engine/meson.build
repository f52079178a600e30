public_includes = include_directories('include')
engine_includes = include_directories('.', 'include')

subdir('solver')
subdir('registry')
subdir('level')
subdir('play')
subdir('edit')
subdir('paint')

symbols = configure_file(
  input: 'symbols.map.in',
  output: 'symbols.map',
  configuration: {'VERSION': meson.project_version()},
)

libdejeweled = shared_library(
  api_name,
  registry_sources + level_sources + play_sources + edit_sources + paint_sources,
  c_args: ['-DG_LOG_DOMAIN="Dejeweled"', layout_args],
  include_directories: engine_includes,
  link_whole: libsolver,
  link_args: '-Wl,--version-script=' + meson.current_build_dir() / 'symbols.map',
  link_depends: symbols,
  dependencies: [libm, gio, gmodule, libxml, libarchive, pangocairo, gdk_pixbuf],
  gnu_symbol_visibility: 'hidden',
  version: meson.project_version(),
  install: true,
)

# What a stranger's plugin or game sees: the installed headers alone.
dejeweled = declare_dependency(
  include_directories: public_includes,
  link_with: libdejeweled,
  dependencies: libm,
)

# What our own programs and tests see.
dejeweled_private = declare_dependency(
  include_directories: engine_includes,
  dependencies: [dejeweled, gio, cairo],
)

install_subdir('include/dejeweled', install_dir: get_option('includedir') / api_name)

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
