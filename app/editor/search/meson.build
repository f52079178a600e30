editor_sources += files(
  'find-card.c',
  'finder.c',
  'finds-page.c',
  'win-map.c',
)
