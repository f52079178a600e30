part_plugins += {
  'machines': files(
    'build-zone.c',
    'failure.c',
    'fit.c',
    'goal.c',
    'machines.c',
    'signal.c',
    'stamps.c',
  ),
}
