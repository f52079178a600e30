project(
  'dejeweled',
  'c',
  version: '2.0.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: [
    'c_std=gnu11',
    'warning_level=2',
    'buildtype=debugoptimized',
    'pkgconfig.relocatable=true',
  ],
)

cc = meson.get_compiler('c')

api_name = 'dejeweled-1'
runtime_name = 'dejeweled-runtime-1'
# Its first number is in the sonames, which built plugins and games ask for.
library_version = '1.1.0'
plugin_dir = get_option('libdir') / api_name
data_dir = get_option('datadir') / 'dejeweled'
program_rpath = '$ORIGIN/..' / get_option('libdir')

# A run repeats bit for bit only if no compiler fuses a multiply with an add. The other flags
# change no result; they let a kernel's loop be vectorised. Plugins get them from pkg-config.
arithmetic_args = ['-ffp-contract=off', '-fno-math-errno', '-fno-trapping-math', '-fopenmp-simd']

add_project_arguments(
  arithmetic_args,
  '-D_GNU_SOURCE',
  '-DGETTEXT_PACKAGE="dejeweled"',
  '-DDJ_VERSION="@0@"'.format(meson.project_version()),
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  '-Wformat=2',
  '-Wmissing-prototypes',
  '-Wshadow',
  '-Wstrict-prototypes',
  '-Wvla',
  '-Wno-missing-field-initializers',
  '-Wno-unused-parameter',
  language: 'c',
)

if get_option('fuzz')
  add_project_arguments(
    '-fsanitize=fuzzer-no-link,float-cast-overflow',
    '-fno-sanitize-recover=all',
    '-fsanitize-coverage-ignorelist=' + meson.project_source_root() / 'tests/fuzz/unguided.txt',
    language: 'c',
  )
endif

libm = cc.find_library('m')
if get_option('desktop')
  i18n = import('i18n')
  gio = dependency('gio-2.0', version: '>= 2.74', include_type: 'system')
  gmodule = dependency('gmodule-no-export-2.0', include_type: 'system')
  libxml = dependency('libxml-2.0', include_type: 'system')
  libarchive = dependency('libarchive', include_type: 'system')
  json_glib = dependency('json-glib-1.0', include_type: 'system')
  cairo = dependency('cairo', include_type: 'system')
  pangocairo = dependency('pangocairo', include_type: 'system')
  gdk_pixbuf = dependency('gdk-pixbuf-2.0', include_type: 'system')
  geos = dependency('geos', version: '>= 3.11', include_type: 'system')
  libjpeg = dependency('libjpeg', include_type: 'system')
  sound_libraries = [
    dependency('sndfile', version: '>= 1.1', include_type: 'system'),
    dependency('ogg', include_type: 'system'),
    dependency('libmpg123', include_type: 'system'),
  ]
endif

subdir('engine')
subdir('plugins')
subdir('engine/runtime/standalone')
if get_option('desktop') and get_option('web')
  subdir('app/web')
  subdir('plugins/formats/html')
endif
if get_option('desktop')
  subdir('data')
  subdir('app')
  subdir('po')
  subdir('packaging')
endif
if get_option('desktop') and get_option('tests')
  subdir('tests')
endif
