editor_sources += files(
  'listing.c',
  'pack-actions.c',
  'pack-chart.c',
  'pack-entry.c',
  'pack-levels.c',
  'pack-panel.c',
  'pack-search.c',
  'pack-verifier.c',
  'previews.c',
)
