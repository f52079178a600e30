foreach name : ['rod', 'pin', 'wall', 'door']
  plugins += shared_module(name, name + '.c', dependencies: dejeweled, kwargs: plugin_options)
endforeach
