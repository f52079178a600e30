subdir('common')
subdir('picture')

foreach name, module : {
  'png': {'sources': ['png/png.c'], 'libraries': []},
  'pdf': {'sources': ['pdf/pdf.c'], 'libraries': []},
  'gif': {'sources': ['gif/gif.c', 'gif/palette.c'], 'libraries': dependency('cgif')},
  'pack': {'sources': ['pack/pack.c', 'pack/zip.c'], 'libraries': libarchive},
}
  plugins += shared_module(
    name,
    module['sources'],
    dependencies: [picture, module['libraries']],
    kwargs: plugin_options,
  )
endforeach

foreach name, module : {
  'xspringies': {
    'sources': ['xspringies/xspringies.c', 'xspringies/model.c', 'xspringies/radii.c'],
    'libraries': [],
  },
  'game': {'sources': ['game/game.c'], 'libraries': []},
  'json': {'sources': ['json/json.c', 'json/values.c'], 'libraries': json_glib},
  'svg': {
    'sources': ['svg/svg.c', 'svg/faults.c', 'svg/path.c', 'svg/place.c', 'svg/read.c',
                'svg/shapes.c', 'svg/style.c', 'svg/syntax.c', 'svg/transform.c', 'svg/units.c',
                'svg/write.c'],
    'libraries': picture,
  },
  'rube': {
    'sources': ['rube/rube.c', 'rube/bodies.c', 'rube/fields.c', 'rube/filters.c', 'rube/images.c',
                'rube/joints.c', 'rube/motions.c', 'rube/parts.c', 'rube/read.c', 'rube/scene.c',
                'rube/tracks.c', 'rube/convex.c', 'rube/model.c', 'rube/model-bodies.c',
                'rube/model-joints.c', 'rube/model-tracks.c', 'rube/write.c',
                'rube/write-images.c', 'rube/write-values.c'],
    'libraries': json_glib,
  },
  'tmx': {
    'sources': ['tmx/tmx.c', 'tmx/cells.c', 'tmx/dialect.c', 'tmx/from-json.c', 'tmx/library.c',
                'tmx/object.c', 'tmx/properties.c', 'tmx/read.c', 'tmx/report.c', 'tmx/restore.c',
                'tmx/shapes.c', 'tmx/terrain.c', 'tmx/tile.c', 'tmx/tile-layer.c', 'tmx/write.c'],
    'libraries': [libxml, dependency('libzstd', include_type: 'system')],
  },
}
  plugins += shared_module(
    name,
    module['sources'],
    dependencies: [common, module['libraries']],
    kwargs: plugin_options,
  )
endforeach
