bad_modules = []
foreach fault : ['clash', 'gesture', 'host', 'misnamed', 'needs', 'no_symbol', 'reserved', 'wrong_abi']
  bad_modules += shared_module(
    fault,
    'bad-module.c',
    c_args: '-DFAULT_' + fault,
    name_prefix: '',
    dependencies: dejeweled,
  )
endforeach

test(
  'registry',
  executable('test-registry', 'test-registry.c', dependencies: test_support),
  kwargs: test_options + {'depends': plugins + bad_modules},
)
