bench_includes = include_directories('.')

subdir('physics')
subdir('level')
subdir('paint')
subdir('jigsaw')
if get_option('editor')
  subdir('editor')
endif
