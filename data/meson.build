install_subdir('examples', install_dir: data_dir)
install_subdir('packs', install_dir: data_dir)
install_data('cues.fbs', 'replay-page.js', install_dir: data_dir)
subdir('pictures')
subdir('templates')

if not get_option('editor')
  subdir_done()
endif

gnome = import('gnome')
application_id = 'org.dejeweled.Editor'
share = get_option('datadir')

desktop_file = i18n.merge_file(
  input: application_id + '.desktop.in',
  output: application_id + '.desktop',
  type: 'desktop',
  po_dir: '../po',
  install: true,
  install_dir: share / 'applications',
)
metainfo_file = i18n.merge_file(
  input: application_id + '.metainfo.xml.in',
  output: application_id + '.metainfo.xml',
  po_dir: '../po',
  install: true,
  install_dir: share / 'metainfo',
)
install_data(
  application_id + '.mime.xml',
  rename: application_id + '.xml',
  install_dir: share / 'mime/packages',
)
install_data('icons' / application_id + '.svg', install_dir: share / 'icons/hicolor/scalable/apps')
install_data(
  'icons' / application_id + '-symbolic.svg',
  install_dir: share / 'icons/hicolor/symbolic/apps',
)

# The editor reads a compiled schema of its own, so it needs no system cache under any prefix.
# The source goes to the usual place too, for the gsettings command.
schema = files(application_id + '.gschema.xml')
compiled_schema = custom_target(
  input: schema,
  output: 'gschemas.compiled',
  command: [find_program('glib-compile-schemas'), '--strict', '--targetdir=@OUTDIR@',
            '@CURRENT_SOURCE_DIR@'],
  install: true,
  install_dir: data_dir / 'schemas',
)
install_data(schema, install_dir: share / 'glib-2.0/schemas')

# These do nothing under DESTDIR, where the package manager refreshes the caches.
gnome.post_install(
  glib_compile_schemas: true,
  gtk_update_icon_cache: true,
  update_desktop_database: true,
  update_mime_database: true,
)

install_data('dejeweled.schema.json', install_dir: data_dir)
