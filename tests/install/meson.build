# These are built here only so that the compiler and the linter see them.
static_library(
  'outside-code',
  '../../data/templates/constraint.c',
  '../../data/templates/format.c',
  '../../data/templates/part.c',
  '../../docs/examples/play-pack.c',
  dependencies: [dejeweled, gio],
)

# A stranger's program could not link a library that was built with sanitizers.
can_install = get_option('b_sanitize') == 'none'
if not can_install
  subdir_done()
endif

installed_args = [
  '-DBUILD_ROOT="@0@"'.format(meson.project_build_root()),
  '-DPREFIX="@0@"'.format(get_option('prefix')),
  '-DLIBDIR="@0@"'.format(get_option('libdir')),
]
installed = declare_dependency(
  include_directories: '.',
  link_with: static_library(
    'installed',
    'installed.c',
    'manual.c',
    c_args: installed_args,
    dependencies: test_support,
  ),
  compile_args: installed_args,
)

test(
  'install',
  executable('test-install', 'test-install.c', dependencies: [test_support, installed]),
  kwargs: test_options + {'depends': plugins + [cli]},
)
if get_option('editor')
  test(
    'gui-install',
    executable('test-installed-editor', 'test-installed-editor.c', dependencies: [gui_harness, installed]),
    kwargs: gui_test_options,
  )
endif
