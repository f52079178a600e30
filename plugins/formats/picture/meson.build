picture = declare_dependency(
  include_directories: include_directories('.'),
  link_with: static_library(
    'picture',
    'picture.c',
    dependencies: [dejeweled, gio, cairo],
    gnu_symbol_visibility: 'hidden',
  ),
  dependencies: [dejeweled, gio, cairo],
)
