# The shared library's code, compiled again for link-time optimisation, which merges the files'
# copies of inline functions. The static library and the desktop's keep the ordinary objects,
# which have the designers' half of each part type too.
lto_args = ['-flto', '-fno-semantic-interposition', '-DDJ_GAME_ONLY', '-DDJ_WITHOUT_AVX2']

table_packer = meson.project_source_root() / 'packaging/table-packer'

# The loops of a substep are inlined by hand, so -Os costs them little. The rest gives up more speed.
squeezed_groups = {
  'other': [[small_sources, compact_sources, setting_up_sources, stepping_sources,
             standalone_sources, translate_source, files(table_packer / 'unpack-tables.c')], small_args],
  'lanes-1': [one_lane_source, [compact_args, '-Os', '-DWIDTH=1']],
  # It has the four lanes that a game has in a browser too, and leaves AVX2 to the static library.
  'lanes-4': [wide_lane_sources, [compact_args, '-Os', '-DWIDTH=4', '-DDJ_FEWEST_BYTES']],
}

shared_code = []
foreach name, group : squeezed_groups
  shared_code += static_library('squeezed-' + name, group[0], c_args: [group[1], lto_args],
                                kwargs: runtime_options)
endforeach

foreach name, sources : part_plugins
  shared_code += static_library('squeezed-plugin-' + name, sources,
                                c_args: [small_args, lto_args, '-DDJ_PLUGIN_SYMBOL=dj_plugin_' + name],
                                kwargs: part_plugin_options)
endforeach
shared_code += static_library('squeezed-part-common', part_common_sources,
                              c_args: [small_args, lto_args], kwargs: part_plugin_options)

# Code is generated when it is linked. Each function keeps the optimisation of its own file.
shared_link_args = [lto_args, '-flto-partition=one', '-malign-data=abi', arithmetic_args,
                    small_args, '-B' + table_packer]
# It has no exit handlers or unwind tables, so it needs no start files, nor a table for its stubs.
shared_link_args += ['-nostartfiles', '-Wl,--no-ld-generated-unwind-info']
