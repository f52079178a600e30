# Makes the pictures of the Picture Box pack: build/data/pictures/make-pictures FOLDER
executable(
  'make-pictures',
  'make-pictures.c',
  dependencies: [cairo, gdk_pixbuf, libm],
  build_by_default: false,
)
