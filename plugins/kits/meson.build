kit_options = plugin_options + {
  'dependencies': [dejeweled, gio],
  'include_directories': constraint_includes,
}

subdir('machines')
subdir('jewels')
subdir('jigsaw')
subdir('optics')
