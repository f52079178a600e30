foreach name : [
  'rod', 'pin', 'wall', 'door', 'motor', 'piston', 'rope', 'slider', 'pulley', 'balloon',
  'polygon', 'disc', 'gear',
]
  part_plugins += {name: files(name + '.c')}
endforeach

# The kits reuse the properties, kernels and pens in this folder's headers.
constraint_includes = include_directories('.')
part_common_sources = files('conveyor.c', 'glide.c', 'pens.c', 'plate.c')
