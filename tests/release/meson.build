foreach name : ['declarations', 'files', 'library']
  test(
    'release-' + name,
    executable(
      'test-' + name,
      'test-@0@.c'.format(name),
      c_args: [
        '-DLIBRARY="@0@"'.format(libdejeweled.full_path()),
        '-DMODULES="@0@"'.format(meson.project_build_root() / 'plugins'),
      ],
      dependencies: test_support,
    ),
    kwargs: test_options + {'depends': plugins + [cli]},
  )
endforeach

if can_install
  test(
    'release-manual',
    executable('test-manual', 'test-manual.c', dependencies: [test_support, installed]),
    kwargs: test_options + {'depends': plugins + [cli]},
  )
endif

if get_option('editor')
  test(
    'release-progress',
    executable('test-progress', 'test-progress.c', dependencies: [test_support, widgets]),
    kwargs: test_options + {'depends': plugins + [cli]},
  )
endif
