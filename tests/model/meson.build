program = executable(
  'test_model',
  'test_model.c',
  'fuzz.c',
  include_directories: root_include,
  dependencies: [cmocka, gfx_deps['host']],
  native: bare_metal,
)
test('model', program, args: files('version1.tsm'), suite: 'unit')

# The validator is compiled again, so that libFuzzer sees its branches. docs/tsm.md says how to run it.
if meson.get_compiler('c', native: bare_metal).get_id() == 'clang'
  sanitizers = ['-fsanitize=fuzzer,address,undefined', '-fno-sanitize-recover=all']
  executable(
    'fuzz_model',
    files('fuzz.c', '../../gfx/assets/facets.c', '../../gfx/assets/model.c', '../../gfx/assets/model_check.c'),
    c_args: sanitizers,
    link_args: sanitizers,
    dependencies: gfx_deps['host'],
    build_by_default: false,
    native: bare_metal,
  )
endif
