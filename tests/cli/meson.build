subdir('faulty')
subdir('mistaken')

foreach name : ['author-tools', 'cli', 'mistakes']
  test(
    name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: [test_support, json_glib]),
    kwargs: test_options + {'depends': plugins + faulty_modules + [cli, mistaken, race_parts]},
  )
endforeach
