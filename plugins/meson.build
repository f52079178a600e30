# Every bundled plugin is built as a stranger's would be: against the public headers alone.
plugin_options = {
  'name_prefix': '',
  'gnu_symbol_visibility': 'hidden',
  'install': true,
  'install_dir': plugin_dir,
  'install_rpath': '$ORIGIN/..',
}
plugins = []

# Those of part types need only the runtime. Each folder adds its sources here, by plugin.
part_plugins = {}
subdir('constraints')
subdir('kits')

# These come in thousands, or do much in each frame. The others are optimised for size, which leaves
# their kernels vectorised.
busy_plugins = ['rod', 'wall', 'optics']

# Each is linked into a game's runtime under a symbol of its own, and into a module that gives
# that symbol the name which the desktop's loader looks for.
static_plugins = []
static_plugin_symbols = []
part_plugin_options = {
  'include_directories': [public_includes, constraint_includes],
  'gnu_symbol_visibility': 'hidden',
  'pic': true,
}
# A game holds one copy of this. Each module links only the objects that it uses.
part_common = static_library('part-common', part_common_sources, c_args: small_args,
                             kwargs: part_plugin_options)
foreach name, sources : part_plugins
  symbol = 'dj_plugin_' + name
  static_plugin_symbols += symbol
  static_plugins += static_library(
    name,
    sources,
    c_args: [name in busy_plugins ? compact_args : small_args, '-DDJ_PLUGIN_SYMBOL=' + symbol],
    kwargs: part_plugin_options,
  )
  if get_option('desktop')
    plugins += shared_module(
      name,
      link_whole: static_plugins[-1],
      link_with: part_common,
      link_args: ['-Wl,--defsym=dj_plugin=' + symbol,
                  '-Wl,--version-script=' + meson.current_source_dir() / 'module.map'],
      dependencies: dejeweled,
      kwargs: plugin_options,
    )
  endif
endforeach

if get_option('desktop')
  subdir('formats')
  subdir('kits/optics/cues')

  # By this list the desktop library tells these modules from others that are installed beside them.
  bundled_names = get_option('web') ? ['html'] : []
  foreach module : plugins
    bundled_names += module.name()
  endforeach
  configure_file(
    output: 'bundled.txt',
    command: ['printf', '%s\\n', bundled_names],
    capture: true,
    install_dir: plugin_dir,
  )
endif
