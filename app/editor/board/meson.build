editor_sources += files(
  'board-draw.c',
  'board-edit.c',
  'board-state.c',
  'board.c',
  'picture.c',
  'snap.c',
  'tool-entry.c',
)
