constraint_modules = [
  'rod', 'pin', 'wall', 'door', 'motor', 'piston', 'rope', 'slider', 'pulley', 'balloon',
]
foreach name : constraint_modules
  plugins += shared_module(name, name + '.c', dependencies: dejeweled, kwargs: plugin_options)
endforeach

# The kits reuse the properties, kernels and pens in this folder's headers.
constraint_includes = include_directories('.')
