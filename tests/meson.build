test_env = environment({
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'G_DEBUG': 'fatal-warnings',
  'G_SLICE': 'always-malloc',
  'LC_ALL': 'C.UTF-8',
  'DEJEWELED_PLUGIN_PATH': '',
  'XDG_DATA_HOME': meson.current_build_dir() / 'empty-data-home',
})

if get_option('b_sanitize') != 'none'
  test_env.set('DEJEWELED_SANITIZED', '1')
endif
test_options = {'env': test_env, 'protocol': 'tap', 'timeout': 900, 'depends': plugins}

subdir('support')
subdir('solver')
subdir('runtime')
subdir('registry')
subdir('level')
subdir('play')
subdir('edit')
subdir('paint')
subdir('physics')
subdir('plugins/constraints')
subdir('plugins/formats')
subdir('plugins/kits')
subdir('game')
subdir('bodies')
subdir('cli')
subdir('search')
subdir('exports')
subdir('fuzz')
subdir('limits')
subdir('faults')
subdir('packaging')
subdir('po')
subdir('tree')
if get_option('editor')
  subdir('editor')
  subdir('gui')
endif
if get_option('web')
  subdir('web')
endif
subdir('install')
subdir('release')
subdir('consumers')
if get_option('benchmarks')
  subdir('bench')
endif
