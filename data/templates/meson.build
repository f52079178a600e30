install_data(
  'constraint.c',
  'format.c',
  'meson.build.in',
  'part.c',
  install_dir: data_dir / 'templates',
)
