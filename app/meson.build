subdir('cli')
if get_option('editor')
  subdir('player')
  subdir('editor')
endif
