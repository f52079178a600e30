editor_sources += files(
  'pack-actions.c',
  'pack-chart.c',
  'pack-entry.c',
  'pack-levels.c',
  'pack-panel.c',
  'pack-search.c',
  'pack-verifier.c',
  'previews.c',
)
