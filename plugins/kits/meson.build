subdir('machines')
subdir('jewels')
subdir('jigsaw')
subdir('optics')
