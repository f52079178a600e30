editor_sources += files(
  'material-picker.c',
  'property-rows.c',
  'ref-picker.c',
  'wire-fields.c',
)
