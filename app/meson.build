subdir('cli')
if get_option('editor')
  subdir('common')
  subdir('player')
  subdir('editor')
endif
