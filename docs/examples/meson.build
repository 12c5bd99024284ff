# The examples have Makefiles of their own. This only holds them to the project's warnings.
static_library(
  'examples',
  files(
    'cube.c',
    'hosted/main.c',
    'kernel/bytes.c',
    'kernel/cpus.c',
    'kernel/main.c',
    'kernel/parallel_for.c',
    'kernel/vector_state.c',
  ),
  c_args: '-ffreestanding',
  include_directories: gfx_include,
  native: bare_metal,
)
static_library('pond', 'pond.c', c_args: gfx_simd_args['scalar'], dependencies: app_deps['host'], native: bare_metal)
