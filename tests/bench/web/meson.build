benchmark(
  'web',
  node,
  args: files('bench-web.js'),
  env: web_env,
  depends: web_tools,
  timeout: 1800,
)
