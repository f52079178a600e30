editor_sources = [
  gnome.compile_resources(
    'editor-resources',
    'editor.gresource.xml',
    source_dir: ['.', 'dialogs', 'window', '../../data'],
    c_name: 'dj_editor',
  ),
]
subdir('plugins')
subdir('document')
subdir('fields')
subdir('board')
subdir('tools')
subdir('canvas')
subdir('live')
subdir('panels')
subdir('search')
subdir('pack')
subdir('dialogs')
subdir('window')

# All of the program but its start, which the tests and benchmarks link too.
widgets = declare_dependency(
  link_whole: [
    static_library('editor', editor_sources, player_sources, dependencies: gtk_base),
    libcommon,
  ],
  dependencies: gtk_base,
)

editor = executable(
  'dejeweled',
  'application.c',
  'main.c',
  dependencies: widgets,
  link_depends: compiled_schema,
  export_dynamic: true,
  install: true,
  install_rpath: program_rpath,
)
