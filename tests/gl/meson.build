if 'host' not in gl_deps
  subdir_done()
endif

gl_test_support = static_library(
  'gl-test-support',
  files('../../docs/examples/triangle.c', 'support.c'),
  dependencies: [cmocka, gl_deps['host']],
  native: bare_metal,
)

foreach name : ['batching', 'geometry', 'pixels', 'state']
  program = executable(
    'test_' + name,
    f'test_@name@.c',
    include_directories: root_include,
    dependencies: [cmocka, gl_deps['host']],
    link_with: gl_test_support,
    native: bare_metal,
  )
  test('gl ' + name, program, suite: ['unit', 'one-thread'], timeout: 300)
endforeach
