part_plugins += {
  'signals': files(
    'chip.c',
    'key.c',
    'logic.c',
    'memory.c',
    'sensor.c',
    'signals.c',
    'switch.c',
    'wire.c',
  ),
}
