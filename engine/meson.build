public_includes = include_directories('include')
runtime_includes = [include_directories('runtime'), public_includes]
engine_includes = [include_directories('desktop'), runtime_includes]

# A game's runtime may be at most 500 kB, so its code is compiled in one of three ways. None changes
# a result. The desktop library and the modules use them too.
# - dense_args: for speed, without unwind tables. A debugger uses the debugging information instead.
# - compact_args: the same, without padding or duplicated code.
# - small_args: for size, where that does not slow a frame.
dense_args = []
compact_args = []
small_args = []
is_size_limited = get_option('optimization') == '2' and get_option('b_sanitize') == 'none'
is_squeezed = false
if is_size_limited and host_machine.system() == 'linux'
  dense_args = ['-ffunction-sections', '-fno-asynchronous-unwind-tables', '-fno-unwind-tables']
  compact_args = dense_args + ['-fno-align-functions', '-fno-inline-functions']
  # Flags that only GCC knows are in a file, since clang-tidy refuses them on a command line.
  if cc.get_id() == 'gcc' and host_machine.cpu_family() == 'x86_64'
    compact_args += ['-specs=' + meson.current_source_dir() / 'compact.specs',
                     '-Wno-unused-command-line-argument']
    # The limit holds for this compiler and processor: see runtime/standalone/squeezed.
    is_squeezed = true
  endif
  small_args = compact_args + cc.first_supported_argument('-Oz', '-Os')
  # These undo what is good for speed and costs bytes.
  if is_squeezed
    small_args += '-specs=' + meson.current_source_dir() / 'small.specs'
  endif
endif
# MinGW otherwise reaches extern data through pointers that are merged by name with a game's own.
code_model_args = host_machine.system() == 'windows' ? ['-mcmodel=small'] : []
compact_args += code_model_args
small_args += code_model_args
runtime_options = {
  'include_directories': runtime_includes,
  'dependencies': libm,
  'gnu_symbol_visibility': 'hidden',
  'pic': true,
}

subdir('include')
subdir('runtime')
if get_option('desktop')
  subdir('desktop')
endif
