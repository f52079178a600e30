# The shared library's code, compiled again for link-time optimisation, which merges the files'
# copies of inline functions. The static library and the desktop's keep the ordinary objects,
# which have the designers' half of each part type too.
lto_args = ['-flto', '-fno-semantic-interposition', '-DDJ_GAME_ONLY']

# Only what a frame spends its time in is optimised for speed.
busy_solver_files = ['bounding-circles.c', 'collision.c', 'contact-search.c', 'direct-solve.c',
                     'narrow-phase.c', 'step.c']
busy_shape_files = ['painter.c', 'shape-list.c']
busy_sources = []
other_sources = [small_sources, setting_up_sources, standalone_sources, translate_source,
                 files('unpack-tables.c')]
foreach source : compact_sources + stepping_sources
  if fs.name(source) in busy_solver_files + busy_shape_files
    busy_sources += source
  else
    other_sources += source
  endif
endforeach

squeezed_groups = {
  'busy': [busy_sources, compact_args],
  'other': [other_sources, small_args],
  'lanes-1': [one_lane_source, [compact_args, '-DWIDTH=1']],
  # It has the four lanes that a game has in a browser too, and leaves AVX2 to the static library.
  'lanes-4': [wide_lane_sources, [compact_args, '-DWIDTH=4']],
}

shared_code = []
foreach name, group : squeezed_groups
  shared_code += static_library('squeezed-' + name, group[0], c_args: [group[1], lto_args],
                                kwargs: runtime_options)
endforeach

# A frame spends little in these, though they belong to a busy plugin.
idle_plugin_files = ['cue-track.c', 'optic.c', 'optic-paint.c', 'portal.c', 'scenery.c']
idle_sources = part_common_sources
foreach name, sources : part_plugins
  own_sources = []
  foreach source : sources
    if fs.name(source) in idle_plugin_files
      idle_sources += source
    else
      own_sources += source
    endif
  endforeach
  shared_code += static_library('squeezed-plugin-' + name, own_sources,
                                c_args: [part_plugin_args[name], lto_args],
                                kwargs: part_plugin_options)
endforeach
shared_code += static_library('squeezed-plugin-idle', idle_sources, c_args: [small_args, lto_args],
                              kwargs: part_plugin_options)

# Code is generated when it is linked. Each function keeps the optimisation of its own file.
shared_link_args = [lto_args, '-flto-partition=one', '-malign-data=abi', arithmetic_args,
                    small_args, '-B' + meson.current_source_dir()]
