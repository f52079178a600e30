part_plugins += {
  'jigsaw': files(
    'board.c',
    'cut.c',
    'deal.c',
    'design.c',
    'grid.c',
    'jigsaw.c',
    'layout.c',
    'paint.c',
    'play.c',
    'puzzle.c',
    'solve.c',
  ),
}
