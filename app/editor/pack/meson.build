editor_sources += files(
  'pack-actions.c',
  'pack-entry.c',
  'pack-levels.c',
  'pack-panel.c',
  'pack-verifier.c',
  'previews.c',
)
