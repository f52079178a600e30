test(
  'cli',
  executable('test-cli', 'test-cli.c', dependencies: [test_support, json_glib]),
  kwargs: test_options + {'depends': plugins + [cli, race_parts]},
)
