# The module carries the player inside it, so it has no files to find.
resources = ['player.wasm', 'player.o', 'player.js', 'player.css', 'worker.js']
foreach catalogue : web_catalogues
  resources += fs.name(catalogue.full_path())
endforeach

resource_list = configure_file(
  input: 'html.gresource.xml.in',
  output: 'html.gresource.xml',
  configuration: {'FILES': '<file>' + '</file><file>'.join(resources) + '</file>'},
)

plugins += shared_module(
  'html',
  'html.c',
  'linking.c',
  'page.c',
  '../pack/zip.c',
  custom_target(
    input: resource_list,
    output: 'resources.c',
    depends: [web_wasm, web_object, web_script, web_worker, web_style, web_catalogues],
    command: [find_program('glib-compile-resources'), '--generate-source', '--internal',
              '--sourcedir=app/web', '--target=@OUTPUT@', '@INPUT@'],
  ),
  c_args: [
    '-DBUNDLED_MODULES="@0@.so"'.format('.so '.join(part_plugins.keys())),
    '-DLINK_ARGUMENTS="@0@"'.format(' '.join(wasm_link_args)),
  ],
  dependencies: [dejeweled, gio, libarchive],
  kwargs: plugin_options,
)
