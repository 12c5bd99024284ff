gfx_test_variants = []
foreach simd, simd_args : gfx_simd_args
  gfx_test_variants += static_library(
    f'gfx-test-@simd@',
    files('shaders.c', 'vectors.c'),
    c_args: simd_args,
    dependencies: gfx_deps['host'],
    native: bare_metal,
  )
endforeach

gfx_test_support = static_library(
  'gfx-test-support',
  files('figures.c', 'random_scene.c', 'support.c'),
  dependencies: [cmocka, host_base_dep],
  link_whole: gfx_test_variants,
  native: bare_metal,
)

gfx_tests = [
  'bins',
  'blending',
  'coverage',
  'crowds',
  'defaults',
  'effects',
  'embedding',
  'images',
  'instances',
  'lamps',
  'math',
  'meshes',
  'misuse',
  'ordering',
  'parallel',
  'pipelines',
  'points',
  'precision',
  'random_scenes',
  'shading',
  'shortcuts',
  'targets',
  'textures',
  'vectors',
]

foreach name : gfx_tests
  program = executable(
    'test_' + name,
    f'test_@name@.c',
    dependencies: [cmocka, host_base_dep],
    link_with: gfx_test_support,
    link_args: ['-lm', name == 'misuse' ? '-Wl,--wrap=tsr_simd_best' : []],
    native: bare_metal,
  )
  test('gfx ' + name, program, suite: 'unit', timeout: 300)
endforeach
