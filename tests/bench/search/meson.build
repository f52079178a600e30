bench_search = executable(
  'bench-search',
  'bench-search.c',
  include_directories: bench_includes,
  dependencies: dejeweled_private,
)
first_cuts = files('../../release/1/packs/first-cuts/first-cuts.djproject')
bright_ideas = files('../../release/1/packs/bright-ideas/bright-ideas.djproject')

foreach name, arguments : {
  'search-first-cuts': [first_cuts, '--seconds=10'],
  'search-bright-ideas': [bright_ideas, '--seconds=30'],
  'search-cheapest': [first_cuts, '--seconds=60', '--seeds=3', '--cheapest',
                      'mind-the-gap', 'long-arm', 'chain-reaction', 'close-shave'],
}
  benchmark(name, bench_search, args: arguments, depends: plugins, timeout: 3600)
endforeach
