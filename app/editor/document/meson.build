editor_sources += files(
  'autosave.c',
  'document.c',
  'kept-build.c',
  'level-file.c',
  'project.c',
  'recovery.c',
)
