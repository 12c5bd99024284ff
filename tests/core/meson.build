# Each test, and what it links. The input and report tests are their own ports.
core_tests = {
  'camera': [demo_common_deps['host']],
  'canvas': [gfx_deps['host']],
  'controls': [demo_common_deps['host'], host_base_dep],
  'enlarge': [demo_common_deps['host']],
  'input': [core_deps['host']],
  'jobs': [
    host_base_dep,
    declare_dependency(link_args: '-Wl,--wrap=platform_nanoseconds,--wrap=platform_halt'),
  ],
  'options': [core_deps['host']],
  'pacing': [demo_common_deps['host']],
  'reports': [core_deps['host']],
}

foreach name, dependencies : core_tests
  program = executable(
    'test_' + name,
    f'test_@name@.c',
    include_directories: root_include,
    dependencies: [cmocka, dependencies],
    link_args: '-lm',
    native: bare_metal,
  )
  test('core ' + name, program, suite: 'unit', timeout: 120)
endforeach
