project(
  'tessera',
  'c',
  version: '0.2.0',
  license: 'MIT',
  meson_version: '>=1.0.0',
  default_options: [
    'c_std=gnu11',
    'build.c_std=gnu11',
    'cpp_std=c++17',
    'build.cpp_std=c++17',
    'warning_level=2',
    'optimization=2',
    'debug=false',
  ],
)

# With a cross file, "host machine" is the bare-metal kernel and host programs are `native: true`.
bare_metal = host_machine.system() == 'none'
root_include = include_directories('.')
fs = import('fs')

foreach native : bare_metal ? [true, false] : [false]
  add_project_arguments(
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wvla',
    get_option('debug') ? [] : '-g1', # Line tables, for a panic's address. More doubles the build.
    language: 'c',
    native: native,
  )
endforeach

# All code that goes into a kernel needs these. In a cross file, -Dc_args= would replace them.
if bare_metal
  add_project_arguments(
    '-ffreestanding',
    '-mno-red-zone', # For kernels that link the installed library, and take interrupts on its stack.
    '-fno-stack-protector',
    '-fstack-clash-protection', # A large frame must not step over the stack's guard page.
    '-fno-asynchronous-unwind-tables',
    '-fcf-protection=none',
    '-fno-sanitize=all', # -Db_sanitize is meant for the host programs.
    '-ffunction-sections',
    '-fdata-sections',
    '-ffile-prefix-map=' + meson.project_build_root() + '=.', # Reproducible kernels.
    '-ffile-prefix-map=' + meson.project_source_root() + '=.',
    # This code model sign-extends addresses, so the installed library links into the lowest 2 GiB
    # and into the highest.
    meson.is_subproject() ? [] : ['-fno-pic', '-fno-pie', '-mcmodel=kernel'],
    language: 'c',
  )
endif

subdir('gfx')
subdir('gl')

# Another project wants the renderer or OpenGL, built for its own machine, and nothing else. A
# kernel whose flags they have to share compiles gfx_sources and gfx_vector_sources itself, and gl's.
tessera_dep = gfx_deps[bare_metal ? 'kernel' : 'host']
meson.override_dependency('tessera', tessera_dep)
foreach port, dep : gl_deps
  if (port == 'kernel') == bare_metal
    meson.override_dependency('tessera-gl', dep)
  endif
endforeach
if meson.is_subproject()
  subdir_done()
endif

# In the order in which they depend on each other: core, arch, glut, demos, iso, docs, tests.
subdir('core')
subdir('arch/host')
subdir('arch/x86_64')
subdir('glut')
subdir('demos')
subdir('iso')
if get_option('tests')
  subdir('docs/examples')
  subdir('tests')
endif

if bare_metal
  custom_target(
    output: 'tessera.iso',
    command: [python, '-B', files('iso/main.py'), 'iso', '--out', '@OUTPUT@'],
    env: {'TESSERA_PRODUCTS': meson.current_build_dir()},
    depends: image_contents,
    depend_files: [image_sources, demo_list],
    build_by_default: can_make_image and demos.length() > 0,
  )
endif
