editor_sources += files(
  'command-list.c',
  'command-palette.c',
  'formats.c',
  'job-dialog.c',
  'job-question.c',
  'plugins-page.c',
  'shortcuts-window.c',
)
