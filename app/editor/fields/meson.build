editor_sources += files(
  'property-rows.c',
  'ref-picker.c',
  'wire-fields.c',
)
