panels_sources = files(
  'add-menu.c',
  'common-value.c',
  'pieces.c',
  'property-rows.c',
  'refresh.c',
  'typed-value.c',
  'value-row.c',
) + import('gnome').compile_resources(
  'panels-resources',
  'panels.gresource.xml',
  c_name: 'dj_panels',
)
