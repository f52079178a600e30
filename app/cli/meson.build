cli = executable(
  'dejeweled-cli',
  'check.c',
  'cli.c',
  'convert.c',
  'main.c',
  'plugins.c',
  'simulate.c',
  'verify.c',
  dependencies: [dejeweled_private, json_glib],
  install: true,
  install_rpath: program_rpath,
)
