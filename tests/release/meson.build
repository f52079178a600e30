# It sees the frozen headers and not today's. They count as the system's, so the linter leaves them.
release_1_module = shared_module(
  'one',
  '1/plugin.c',
  include_directories: include_directories('1/include', is_system: true),
  link_with: libdejeweled,
  dependencies: [gio, libm],
  gnu_symbol_visibility: 'hidden',
  name_prefix: '',
)

foreach name : ['declarations', 'files', 'library', 'plugin']
  test(
    'release-' + name,
    executable(
      'test-' + name,
      'test-@0@.c'.format(name),
      c_args: [
        '-DLIBRARY="@0@"'.format(libdejeweled.full_path()),
        '-DMODULES="@0@"'.format(meson.project_build_root() / 'plugins'),
        '-DMODULE="@0@"'.format(release_1_module.full_path()),
      ],
      dependencies: test_support,
    ),
    kwargs: test_options + {'depends': plugins + [cli, release_1_module]},
  )
endforeach

if get_option('editor')
  test(
    'release-progress',
    executable('test-progress', 'test-progress.c', dependencies: [test_support, widgets]),
    kwargs: test_options,
  )
endif
