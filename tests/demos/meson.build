test(
  'shapes',
  executable(
    'test-shapes',
    'test_shapes.c',
    dependencies: [cmocka, demo_common_deps['host'], host_base_dep],
    native: bare_metal,
  ),
  suite: 'unit',
)
