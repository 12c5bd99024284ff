if 'baker' not in host_tools
  subdir_done()
endif

program = executable('test_worker', 'test_worker.c', dependencies: [cmocka, baker_dep], native: bare_metal)
test('baker worker', program, suite: 'unit')

# test_gltf.py runs this, since Python cannot call Draco's encoder.
executable(
  'draco-cube',
  'draco_cube.cpp',
  dependencies: dependency('draco', method: 'pkg-config', native: bare_metal),
  native: bare_metal,
)
