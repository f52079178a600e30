# Areas and their subjects, which several kits use.
part_common_sources += files('area.c')

subdir('machines')
subdir('art')
subdir('fields')
subdir('jewels')
subdir('jigsaw')
subdir('optics')
subdir('signals')
subdir('sound')
