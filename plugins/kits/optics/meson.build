part_plugins += {
  'optics': files(
    'box-tree.c',
    'crossing.c',
    'cue-track.c',
    'emitter.c',
    'field.c',
    'flight.c',
    'optic-paint.c',
    'optic.c',
    'optics.c',
    'portal.c',
    'scenery.c',
    'spline.c',
  ),
}
