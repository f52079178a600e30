# What the importers and the data exporters share. Each module links only the objects that it uses.
common = declare_dependency(
  link_with: static_library(
    'formats-common',
    'collections.c',
    'drawing.c',
    'importing.c',
    'json-printer.c',
    'json-tree.c',
    'outlines.c',
    'plates.c',
    'remarks.c',
    'scan.c',
    'xml-load.c',
    'xml.c',
    dependencies: [dejeweled, gio, json_glib, dependency('yajl', include_type: 'system')],
    gnu_symbol_visibility: 'hidden',
    pic: true,
  ),
  include_directories: '..',
  dependencies: [dejeweled, gio],
)
