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
