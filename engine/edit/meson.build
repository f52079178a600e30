edit_sources = files(
  'clip.c',
  'delete.c',
  'links.c',
  'organise.c',
  'place.c',
  'poser.c',
  'riders.c',
  'select.c',
  'transform.c',
  'weld.c',
)
