shapes_module = shared_module('shapes', 'shapes.c', dependencies: dejeweled, name_prefix: '')
shapes_args = '-DSHAPES_MODULE="@0@"'.format(shapes_module.full_path())

easel = declare_dependency(
  include_directories: include_directories('.'),
  link_with: static_library(
    'easel',
    'easel.c',
    c_args: shapes_args,
    dependencies: test_support,
  ),
  dependencies: [test_support, gdk_pixbuf],
)

foreach name : ['render', 'images', 'look', 'measure']
  test(
    'paint-' + name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: easel, link_depends: shapes_module),
    kwargs: test_options,
  )
endforeach
