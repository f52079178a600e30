# A folder of its own, since every module in it is loaded. Its crashes are not the sanitizers' to find.
mistaken = shared_module(
  'mistaken',
  'mistaken.c',
  c_args: '-fno-sanitize=all',
  name_prefix: '',
  dependencies: [dejeweled, gio],
)
