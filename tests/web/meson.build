# These run in Node, and drive real browsers. `./dev test` installs what they need.
node = find_program('node', required: false, disabler: true)
web_env = test_env
web_env.set('DEJEWELED_BUILD', meson.project_build_root())
web_tools = plugins + [cli, executable('print-moves', 'print-moves.c', dependencies: test_support)]

foreach name : ['art', 'export', 'hashes', 'hosts', 'keyboard', 'mouse', 'own-tools', 'plugin', 'progress', 'signals', 'touch']
  test(
    'web-' + name,
    node,
    args: ['--test-reporter=tap', files('test-' + name + '.js')],
    kwargs: test_options + {'env': web_env, 'depends': web_tools},
  )
endforeach
