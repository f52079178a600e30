# libdejeweled-runtime: the runtime with the bundled part types linked in, for games.
declarations = []
addresses = []
foreach symbol : static_plugin_symbols
  declarations += 'extern const DjPlugin @0@;'.format(symbol)
  addresses += '&' + symbol
endforeach

standalone_sources = [
  files('host.c'),
  configure_file(
    input: 'bundled.c.in',
    output: 'bundled.c',
    configuration: {'DECLARATIONS': '\n'.join(declarations), 'ADDRESSES': ', '.join(addresses)},
  ),
]
translate_source = files('translate.c')
libstandalone = static_library(
  'standalone',
  standalone_sources,
  translate_source,
  c_args: small_args,
  link_whole: [libruntime_core, static_plugins, part_common],
  kwargs: runtime_options,
)

# The static library is one object in which only the names that start with dj_ are global, so that
# the part types' own names cannot clash with a game's.
joined = custom_target(
  input: libstandalone,
  output: 'joined.o',
  command: [cc.cmd_array(), '-r', '-nostdlib', '-Wl,--whole-archive', '@INPUT@',
            '-Wl,--no-whole-archive', '-o', '@OUTPUT@'],
)
libruntime_static = static_library(
  runtime_name,
  custom_target(
    input: joined,
    output: 'runtime.o',
    command: [find_program('objcopy'), '--wildcard', '--keep-global-symbol=dj_*', '@INPUT@',
              '@OUTPUT@'],
  ),
  install: true,
)

if host_machine.system() == 'linux'
  runtime_symbols = custom_target(
    output: 'symbols.map',
    input: runtime_headers,
    command: [list_symbols, '', '@INPUT@'],
    capture: true,
  )
  shared_code = libstandalone
  shared_link_args = []
  if is_squeezed
    subdir('squeezed')
  endif
  libruntime = shared_library(
    runtime_name,
    link_whole: shared_code,
    link_args: [
      shared_link_args,
      '-Wl,--version-script=' + runtime_symbols.full_path(),
      '-Wl,-Bsymbolic-functions,--gc-sections',
      # glibc refuses the packed relocations of mold 1.10, so this is always GNU ld's work.
      '-fuse-ld=bfd',
      '-Wl,-z,noseparate-code,--sort-section=alignment',
      host_machine.cpu_family() == 'x86_64' ? '-Wl,-z,pack-relative-relocs' : [],
    ],
    link_depends: runtime_symbols,
    version: library_version,
    dependencies: libm,
    install: true,
  )
else
  libruntime = libruntime_static
endif

# What a stranger's game sees.
dejeweled_runtime = declare_dependency(
  include_directories: public_includes,
  link_with: libruntime,
  dependencies: libm,
)

import('pkgconfig').generate(
  name: 'Dejeweled runtime',
  filebase: runtime_name,
  description: 'Plays the games that Dejeweled exports, on the C library alone',
  libraries: ['-L${libdir}', '-l' + runtime_name, '-Wl,-rpath,${libdir}', '-lm'],
  subdirs: api_name,
  extra_cflags: arithmetic_args,
)
