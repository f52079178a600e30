# The browser player: the runtime as WebAssembly, and the script and style of its skin. The format
# in plugins/formats/html puts them in a page. Meson has one C compiler for a build, so Clang is
# run here by custom targets.
fs = import('fs')
wasm_clang = [find_program('clang'), '--target=wasm32-wasi']
wasm_link_args = [
  '-mexec-model=reactor',
  '-Wl,--export-dynamic,--export=malloc,--export=free',
  '-Wl,--stack-first,-z,stack-size=1048576,--strip-all',
]
ccache = find_program('ccache', required: false)

wasm_cc = [
  ccache.found() ? ccache : [],
  wasm_clang,
  '-msimd128',
  '-mbulk-memory',
  '-mnontrapping-fptoint',
  '-msign-ext',
  '-std=gnu11',
  '-fvisibility=hidden',
  arithmetic_args,
  '-D_GNU_SOURCE',
  '-DDJ_GAME_ONLY',
  '-DDJ_VERSION="@0@"'.format(meson.project_version()),
  get_option('werror') ? ['-Wall', '-Werror'] : [],
]
foreach folder : ['engine/include', 'engine/runtime', 'plugins/constraints']
  wasm_cc += '-I' + meson.project_source_root() / folder
endforeach

wasm_groups = [
  ['glue', files('glue/drawing.c', 'glue/game.c', 'glue/status.c', 'glue/translate.c'), '-O2'],
  ['runtime', runtime_sources, '-O2'],
  ['solver', solver_sources, '-O3'],
  ['lanes-1', one_lane_source, ['-O3', '-DWIDTH=1']],
  ['lanes-4', wide_lane_sources, ['-O3', '-DWIDTH=4']],
  ['part-common', part_common_sources, '-O2'],
  ['standalone', files('../../engine/runtime/standalone/host.c'), '-O2'],
]
foreach name, sources : part_plugins
  wasm_groups += [[name, sources, ['-O2', '-DDJ_PLUGIN_SYMBOL=dj_plugin_' + name]]]
endforeach

wasm_objects = []
foreach group : wasm_groups
  foreach source : group[1]
    stem = '-'.join(group[0], fs.name(fs.parent(source)), fs.stem(source))
    wasm_objects += custom_target(
      input: source,
      output: stem + '.o',
      depfile: stem + '.d',
      command: [wasm_cc, group[2], '-MD', '-MF', '@DEPFILE@', '-c', '@INPUT@', '-o', '@OUTPUT@'],
    )
  endforeach
endforeach

# An export links this again when a pack needs a plugin that is not bundled.
web_object = custom_target(
  input: wasm_objects,
  output: 'player.o',
  command: [wasm_clang, '-nostdlib', '-Wl,--relocatable', '@INPUT@', '-o', '@OUTPUT@'],
)
web_wasm = custom_target(
  input: web_object,
  output: 'player.wasm',
  command: [wasm_clang, wasm_link_args, '@INPUT@', '-o', '@OUTPUT@'],
)

esbuild = [find_program('esbuild'), '--bundle', '--minify', '--log-level=warning']
skin_sources = files(
  'skin/api.ts',
  'skin/app.ts',
  'skin/audio.ts',
  'skin/draw/box.ts',
  'skin/draw/canvas.ts',
  'skin/draw/damage.ts',
  'skin/draw/detail.ts',
  'skin/draw/dots.ts',
  'skin/draw/ink.ts',
  'skin/draw/light.ts',
  'skin/draw/mirror.ts',
  'skin/draw/pictures.ts',
  'skin/draw/remote-surface.ts',
  'skin/draw/scene.ts',
  'skin/draw/scenery.ts',
  'skin/draw/shapes.ts',
  'skin/draw/sheets.ts',
  'skin/draw/stills.ts',
  'skin/draw/surface.ts',
  'skin/draw/worker.ts',
  'skin/exports.ts',
  'skin/game.ts',
  'skin/input/cursor.ts',
  'skin/input/held-keys.ts',
  'skin/input/key-names.ts',
  'skin/input/keyboard.ts',
  'skin/input/pointers.ts',
  'skin/language.ts',
  'skin/main.ts',
  'skin/payload.ts',
  'skin/records.ts',
  'skin/runtime.ts',
  'skin/storage.ts',
  'skin/ui/dialog.ts',
  'skin/ui/dock.ts',
  'skin/ui/dom.ts',
  'skin/ui/failure.ts',
  'skin/ui/hints.ts',
  'skin/ui/icons.ts',
  'skin/ui/keys.ts',
  'skin/ui/map.ts',
  'skin/ui/menu.ts',
  'skin/ui/meters.ts',
  'skin/ui/play.ts',
  'skin/ui/result.ts',
  'skin/ui/rows.ts',
  'skin/ui/settings.ts',
  'skin/ui/share.ts',
  'skin/ui/title.ts',
  'skin/ui/toast.ts',
  'skin/ui/tools.ts',
  'skin/words.js',
)
web_script = custom_target(
  input: 'skin/main.ts',
  output: 'player.js',
  depend_files: skin_sources,
  command: [esbuild, '--target=es2021', '@INPUT@', '--outfile=@OUTPUT@'],
)
web_worker = custom_target(
  input: 'skin/draw/worker.ts',
  output: 'worker.js',
  depend_files: skin_sources,
  command: [esbuild, '--target=es2021', '@INPUT@', '--outfile=@OUTPUT@'],
)
web_style = custom_target(
  input: 'style/page.css',
  output: 'player.css',
  depend_files: files('style/controls.css', 'style/menus.css', 'style/play.css',
                      'style/result.css'),
  command: [esbuild, '@INPUT@', '--outfile=@OUTPUT@'],
)

web_catalogues = []
foreach language : fs.read('../../po/LINGUAS').split()
  web_catalogues += custom_target(
    input: '../../po' / language + '.po',
    output: language + '.mo',
    depends: [web_object, web_script],
    command: [find_program('cut-catalogue.sh'), '@INPUT@', '@OUTPUT@'],
  )
endforeach
