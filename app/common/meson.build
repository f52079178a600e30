gtk = dependency('gtk4', version: '>= 4.8', include_type: 'system')
adwaita = dependency('libadwaita-1', version: '>= 1.2', include_type: 'system')

gtk_base = declare_dependency(
  compile_args: [
    '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
    '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
    '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
    '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
  ],
  include_directories: include_directories('..'),
  dependencies: [dejeweled_private, gtk, adwaita],
)

libcommon = static_library(
  'common',
  'color-button.c',
  'command.c',
  'common-value.c',
  'dialogs.c',
  'graphics.c',
  'marks.c',
  'messages.c',
  'paths.c',
  'refresh.c',
  'settings.c',
  'soundtrack.c',
  'typed-value.c',
  'value-entry.c',
  'value-row-input.c',
  'value-row.c',
  'widgets.c',
  'worker.c',
  gnome.compile_resources('common-resources', 'common.gresource.xml', c_name: 'dj_common'),
  dependencies: gtk_base,
)
