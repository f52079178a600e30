subdir('solver')

runtime_sources = files(
  'base/decimal.c',
  'base/fault.c',
  'base/polygon.c',
  'base/sort.c',
  'base/table.c',
  'base/text.c',
  'base/words.c',
  'game/aids.c',
  'game/build-check.c',
  'game/build-extent.c',
  'game/build.c',
  'game/demonstration.c',
  'game/draw.c',
  'game/effects.c',
  'game/feedback.c',
  'game/game.c',
  'game/level-map.c',
  'game/maker-bodies.c',
  'game/maker.c',
  'game/making.c',
  'game/moving.c',
  'game/offers.c',
  'game/par.c',
  'game/place.c',
  'game/plates.c',
  'game/playing.c',
  'game/pointer.c',
  'game/ranges.c',
  'game/removal.c',
  'game/rules.c',
  'game/run.c',
  'game/save.c',
  'game/settings.c',
  'game/share-read.c',
  'game/share-write.c',
  'game/snap.c',
  'game/solution.c',
  'game/sound.c',
  'game/storing.c',
  'game/stroke.c',
  'game/transform.c',
  'game/unlocks.c',
  'game/view.c',
  'parts/baked-read.c',
  'parts/baked-write.c',
  'parts/bodies.c',
  'parts/ends.c',
  'parts/ids.c',
  'parts/level.c',
  'parts/links.c',
  'parts/pack.c',
  'parts/pages.c',
  'parts/part-values.c',
  'parts/part.c',
  'parts/particle.c',
  'parts/paste.c',
  'parts/prefab-link.c',
  'parts/records.c',
  'parts/registry.c',
  'parts/store.c',
  'parts/value-parse.c',
  'parts/values.c',
  'parts/vet.c',
  'shapes/camera.c',
  'shapes/measure.c',
  'shapes/painter.c',
  'shapes/part-painting.c',
  'shapes/path.c',
  'shapes/scene.c',
  'shapes/shape-list.c',
  'world/actor-acts.c',
  'world/actor.c',
  'world/body.c',
  'world/check-overlaps.c',
  'world/frame.c',
  'world/input-log.c',
  'world/input.c',
  'world/part-search.c',
  'world/part-table.c',
  'world/problems.c',
  'world/ray.c',
  'world/rest.c',
  'world/snapshot.c',
  'world/world-def.c',
  'world/world.c',
)

# What takes a small share of a frame or of loading is optimised for size.
small_files = ['actor-acts.c', 'baked-write.c', 'bodies.c', 'body.c', 'camera.c',
               'check-overlaps.c', 'ends.c', 'fault.c', 'frame.c', 'input.c', 'input-log.c',
               'links.c', 'pack.c', 'part-table.c', 'paste.c', 'polygon.c', 'problems.c',
               'records.c', 'registry.c', 'snapshot.c', 'text.c', 'vet.c', 'words.c', 'world.c',
               'world-def.c']
fs = import('fs')
compact_sources = []
small_sources = []
foreach source : runtime_sources
  if fs.name(fs.parent(source)) == 'game' or fs.name(source) in small_files
    small_sources += source
  else
    compact_sources += source
  endif
endforeach
libruntime_small = static_library('runtime-small', small_sources, c_args: small_args,
                                  kwargs: runtime_options)

# All that a game needs but part types, on the C library alone. It lacks the functions of
# base/host.h, which the desktop library and a game's library each supply.
libruntime_core = static_library(
  'runtime-core',
  compact_sources,
  c_args: compact_args,
  link_whole: [libsolver, libruntime_small],
  kwargs: runtime_options,
)
