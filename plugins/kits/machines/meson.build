plugins += shared_module(
  'machines',
  files('area.c', 'build-zone.c', 'failure.c', 'fit.c', 'goal.c', 'machines.c', 'signal.c', 'stamps.c'),
  kwargs: kit_options,
)
