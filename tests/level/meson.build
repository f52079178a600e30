foreach name : ['level', 'level-file', 'pack', 'prefab-files', 'xml']
  test(
    name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: [test_support, libarchive]),
    kwargs: test_options + {'depends': plugins + [cli]},
  )
endforeach
