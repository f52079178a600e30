test_support = declare_dependency(
  include_directories: include_directories('.'),
  link_with: static_library(
    'test-support',
    'locales.c',
    'support.c',
    c_args: [
      '-DTEST_SOURCE_ROOT="@0@"'.format(meson.project_source_root()),
      '-DTEST_BUILD_ROOT="@0@"'.format(meson.project_build_root()),
    ],
    dependencies: dejeweled_private,
  ),
  dependencies: dejeweled_private,
)
