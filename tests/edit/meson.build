foreach name : ['clip', 'links', 'organise', 'poser', 'random-edits', 'transform']
  test(
    'edit-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: test_support),
    kwargs: test_options,
  )
endforeach
