# Every bundled module is built as a stranger's would be: against the public headers alone.
plugin_options = {
  'name_prefix': '',
  'gnu_symbol_visibility': 'hidden',
  'install': true,
  'install_dir': plugin_dir,
  'install_rpath': '$ORIGIN/..',
}
plugins = []

subdir('constraints')
subdir('formats')
subdir('kits')
