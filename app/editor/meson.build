gtk = dependency('gtk4', version: '>= 4.8', include_type: 'system')
adwaita = dependency('libadwaita-1', version: '>= 1.2', include_type: 'system')

editor_base = declare_dependency(
  compile_args: [
    '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
    '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
    '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
    '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
  ],
  include_directories: include_directories('..'),
  dependencies: [dejeweled_private, gtk, adwaita],
)

subdir('canvas')
subdir('live')
subdir('panels')

# What the editor and the player share.
libwidgets = static_library(
  'widgets',
  files('command.c', 'dialogs.c', 'document.c') + canvas_sources + live_sources + panels_sources,
  dependencies: editor_base,
)
widgets = declare_dependency(link_whole: libwidgets, dependencies: editor_base)
