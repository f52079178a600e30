registry_sources = files(
  'error.c',
  'folders.c',
  'hash.c',
  'particle.c',
  'records.c',
  'registry.c',
  'value-parse.c',
  'values.c',
  'vet.c',
  'words.c',
)

# The library finds its data relative to itself, so an install can be moved as a whole.
up_to_prefix = ''
foreach folder : get_option('libdir').split('/')
  up_to_prefix = up_to_prefix / '..'
endforeach
layout_args = [
  '-DDJ_PLUGINS_FROM_LIBRARY="@0@"'.format(api_name),
  '-DDJ_DATA_FROM_LIBRARY="@0@"'.format(up_to_prefix / data_dir),
  '-DDJ_LOCALE_FROM_LIBRARY="@0@"'.format(up_to_prefix / get_option('localedir')),
]
