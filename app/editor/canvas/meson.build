editor_sources += files(
  'canvas-arrange.c',
  'canvas-bodies.c',
  'canvas-clipboard.c',
  'canvas-commands.c',
  'canvas-edit.c',
  'canvas-input.c',
  'canvas-keys.c',
  'canvas-prefabs.c',
  'canvas-prompt.c',
  'canvas-select.c',
  'canvas-view.c',
  'canvas.c',
  'minimap.c',
  'options-card.c',
  'palette.c',
  'tool-button.c',
)
editor_sources += gnome.compile_resources('canvas-resources', 'canvas.gresource.xml', c_name: 'dj_canvas')
