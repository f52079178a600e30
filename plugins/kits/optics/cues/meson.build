plugins += shared_module(
  'cues',
  files('cell.c', 'columns.c', 'heading.c', 'units.c', 'cues.c', 'export.c', 'import.c', 'sheet.c'),
  dependencies: [common, json_glib, cc.find_library('csv', has_headers: 'csv.h')],
  kwargs: plugin_options,
)
