foreach name, fixture : {'model': 'version1.tsm', 'pose': 'rigged.tsm'}
  program = executable(
    f'test_@name@',
    f'test_@name@.c',
    'fuzz.c',
    'opened.c',
    include_directories: root_include,
    dependencies: [cmocka, gfx_deps['host'], meson.get_compiler('c', native: bare_metal).find_library('m')],
    native: bare_metal,
  )
  test(name, program, args: files(fixture), suite: 'unit')
endforeach

# The baker's tests run this.
executable('print-pose', 'print_pose.c', 'opened.c', dependencies: gfx_deps['host'], native: bare_metal)

# The reader is compiled again, so that libFuzzer sees its branches. docs/tsm.md says how to run it.
if meson.get_compiler('c', native: bare_metal).get_id() == 'clang'
  sanitizers = ['-fsanitize=fuzzer,address,undefined', '-fno-sanitize-recover=all']
  reader = []
  foreach name : [
    'assets/facets', 'assets/model', 'assets/model_check', 'assets/rig_check', 'pose/init', 'pose/sample',
    'pose/update',
  ]
    reader += files(f'../../gfx/@name@.c')
  endforeach
  executable(
    'fuzz_model',
    files('fuzz.c', 'opened.c') + reader,
    c_args: sanitizers,
    link_args: sanitizers,
    dependencies: gfx_deps['host'],
    build_by_default: false,
    native: bare_metal,
  )
endif
