plugins += shared_module(
  'jewels',
  files('collector.c', 'control.c', 'figure.c', 'jewel.c', 'jewels.c', 'limb.c', 'ragdoll.c'),
  kwargs: kit_options,
)
