play_sources = files(
  'timeline-input.c',
  'timeline-trail.c',
  'timeline.c',
)
