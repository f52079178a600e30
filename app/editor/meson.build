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
  files('command.c', 'dialogs.c', 'document.c', 'graphics.c', 'messages.c', 'paths.c'),
  canvas_sources + live_sources + panels_sources + player_sources,
  dependencies: editor_base,
)
widgets = declare_dependency(link_whole: libwidgets, dependencies: editor_base)

editor_resources = gnome.compile_resources(
  'editor-resources',
  'editor.gresource.xml',
  source_dir: ['.', '../../data'],
  c_name: 'dj_editor',
)

editor = executable(
  'dejeweled',
  'application.c',
  'autosave.c',
  'command-list.c',
  'command-palette.c',
  'formats.c',
  'gallery.c',
  'job-dialog.c',
  'job-question.c',
  'level-file.c',
  'main.c',
  'recovery.c',
  'settings.c',
  'shortcuts-window.c',
  'split.c',
  'start-page.c',
  'tab-save.c',
  'tab.c',
  'window-actions.c',
  'window-close.c',
  'window-commands.c',
  'window-export.c',
  'window-import.c',
  'window-open.c',
  'window-packs.c',
  'window-recovery.c',
  'window-tabs.c',
  'window.c',
  editor_resources,
  dependencies: widgets,
  link_depends: compiled_schema,
  export_dynamic: true,
  install: true,
  install_rpath: program_rpath,
)
