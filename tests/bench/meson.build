bench_includes = include_directories('.')

subdir('physics')
subdir('level')
subdir('paint')
if get_option('editor')
  subdir('editor')
endif
