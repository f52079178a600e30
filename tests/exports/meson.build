tables = shared_module('tables', 'tables.c', name_prefix: '', dependencies: [dejeweled, gio])

foreach name : ['leaks', 'metadata', 'keeping', 'opening']
  test(
    'exports-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name), 'shell.c', dependencies: test_support),
    kwargs: test_options + {'depends': plugins + [cli, tables]},
  )
endforeach
