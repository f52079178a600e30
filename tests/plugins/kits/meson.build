foreach name : ['machines', 'jewels', 'ragdoll', 'bundled-levels']
  test(
    name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: test_support),
    kwargs: test_options,
  )
endforeach

foreach name : ['jigsaw-cut', 'jigsaw-play']
  test(
    name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: [test_support, gdk_pixbuf]),
    kwargs: test_options,
  )
endforeach
