foreach name : ['baked', 'handles', 'shapes']
  test(
    'runtime-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: test_support),
    kwargs: test_options + {'depends': plugins + [cli]},
  )
endforeach

# It links the runtime itself, to reach what the libraries hide.
test(
  'runtime-base',
  executable(
    'test-base',
    'test-base.c',
    include_directories: runtime_includes,
    link_with: libruntime_static,
    dependencies: [gio, libm],
  ),
  kwargs: test_options,
)
