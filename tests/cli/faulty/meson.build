faulty_modules = []
foreach fault : ['none', 'gradient', 'division', 'vector', 'default', 'drawn', 'state', 'export']
  faulty_modules += shared_module(
    fault,
    'faulty.c',
    c_args: '-DFAULT=' + fault.to_upper(),
    name_prefix: '',
    dependencies: [dejeweled, gio],
  )
endforeach
