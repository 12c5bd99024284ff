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

program = executable(
  'test-beacons',
  'test_beacons.c',
  files('../../demos/beacons/pilots.c', '../../demos/beacons/sparks.c', '../../demos/beacons/world.c'),
  dependencies: [cmocka, app_deps['host'], host_base_dep, host_maths],
  link_args: '-Wl,--gc-sections', # The other pilot needs a whole port.
  c_args: '-ffunction-sections',
  native: bare_metal,
)
test('demos beacons', program, suite: 'unit')
