part_plugins += {
  'fields': files(
    'bomb.c',
    'fan.c',
    'field.c',
    'fields.c',
    'magnet.c',
    'marks.c',
    'outline.c',
    'sink.c',
    'spawner.c',
    'thruster.c',
    'water.c',
  ),
}
