bench_includes = include_directories('.')

subdir('physics')
subdir('level')
subdir('growth')
subdir('paint')
subdir('jigsaw')
subdir('optics')
if get_option('editor')
  subdir('editor')
endif
