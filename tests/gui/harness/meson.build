# GIO loads every module in this folder of the build, so the probe must be the only one.
probe = shared_module(
  'probe',
  'probe-level.c',
  'probe-screen.c',
  'probe-widgets.c',
  'probe.c',
  'selector.c',
  dependencies: [gtk_base, libm, dependency('gtk4-x11', include_type: 'system'),
                 dependency('cairo-xlib', include_type: 'system'),
                 dependency('gmodule-no-export-2.0', include_type: 'system')],
)

libharness = static_library(
  'harness',
  'desktop.c',
  'editor.c',
  'input.c',
  'steps.c',
  'widgets.c',
  c_args: [
    '-DEDITOR_PROGRAM="@0@"'.format(editor.full_path()),
    '-DPROBE_FOLDER="@0@"'.format(meson.current_build_dir()),
  ],
  dependencies: test_support,
)

gui_harness = declare_dependency(
  include_directories: '.',
  link_with: libharness,
  dependencies: test_support,
)
gui_test_options = test_options + {'depends': [plugins, catalogues, editor, cli, probe], 'suite': 'gui'}
