# Successive builds of one plugin, which a test copies over each other.
winches = []
foreach build : ['first', 'second', 'narrow', 'broken', 'bad_icon']
  winches += shared_module(
    build,
    'winch.c',
    c_args: '-DBUILD=' + build.to_upper(),
    name_prefix: '',
    dependencies: dejeweled,
  )
endforeach
