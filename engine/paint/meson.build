paint_sources = files(
  'camera.c',
  'figure.c',
  'images.c',
  'index.c',
  'ink.c',
  'measure.c',
  'painter.c',
  'path.c',
  'raster.c',
  'renderer.c',
  'sketch.c',
  'trace.c',
)
