# replay.c and sdl-game.c are built here only so that the compiler and the linter see them.
static_library('replay', 'replay.c', include_directories: public_includes)
if not can_install
  subdir_done()
endif

header_names = []
foreach header : runtime_headers
  folder = fs.name(fs.parent(header))
  header_names += (folder == 'dejeweled' ? '' : folder) / fs.name(header)
endforeach
has_size_limit = is_size_limited and cc.get_id() == 'gcc' and host_machine.cpu_family() == 'x86_64'

test(
  'runtime-linking',
  executable(
    'test-linking',
    'test-linking.c',
    c_args: [
      '-DRUNTIME_HEADERS="@0@"'.format(' '.join(header_names)),
      '-DIS_SIZE_LIMITED=@0@'.format(has_size_limit.to_int()),
    ],
    dependencies: [test_support, installed],
  ),
  kwargs: test_options + {'depends': plugins + [cli, libruntime, libruntime_static]},
)

if get_option('editor')
  static_library(
    'sdl-game',
    '../../docs/examples/sdl-game.c',
    include_directories: public_includes,
    dependencies: dependency('sdl2', include_type: 'system'),
  )
  test(
    'gui-games',
    executable(
      'test-games',
      'test-games.c',
      dependencies: [gui_harness, installed, dependency('cairo-xlib', include_type: 'system')],
    ),
    kwargs: gui_test_options + {'depends': plugins + [cli, libruntime]},
  )
endif
