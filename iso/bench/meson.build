# The launcher compiles these when it needs them. This only holds them to the project's warnings.
if is_variable('glut_deps')
  static_library(
    'bench-programs',
    files('programs/interior.c', 'programs/model.c', 'programs/stopwatch.c'),
    dependencies: glut_deps['host'],
    native: bare_metal,
  )
endif

# The benchmark is built only where EGL, OpenGL and meshoptimizer are.
bench_libraries = [
  dependency('egl', required: false, native: bare_metal),
  dependency('gl', required: false, native: bare_metal),
  meson.get_compiler('c', native: bare_metal).find_library(
    'meshoptimizer',
    has_headers: 'meshoptimizer.h',
    required: false,
  ),
]
foreach library : bench_libraries
  if not library.found()
    subdir_done()
  endif
endforeach

bench_program = executable(
  'tessera-bench',
  files(
    'costs.c',
    'dense_scenes.c',
    'draft.c',
    'gl_material.c',
    'gl_mesh.c',
    'gl_program.c',
    'glsl.c',
    'layered_scenes.c',
    'llvmpipe.c',
    'main.c',
    'run.c',
    'scenes.c',
    'solid_scenes.c',
    'speed.c',
    'thin_scenes.c',
    'turns.c',
  ),
  dependencies: [bench_libraries, demo_common_deps['host'], host_dep],
  native: bare_metal,
)
host_tools += {'bench': bench_program}
