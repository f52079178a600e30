part_plugins += {
  'jewels': files(
    'collector.c',
    'control.c',
    'figure.c',
    'jewel.c',
    'jewels.c',
    'limb.c',
    'ragdoll.c',
  ),
}
