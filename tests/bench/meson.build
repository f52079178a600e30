bench_includes = include_directories('.')

benchmark('runtime-size', find_program('runtime-size.sh'), args: libruntime)

subdir('physics')
subdir('level')
subdir('growth')
subdir('paint')
subdir('jigsaw')
subdir('optics')
subdir('search')
subdir('fields')
if get_option('web')
  subdir('web')
endif
if get_option('editor')
  subdir('editor')
endif
