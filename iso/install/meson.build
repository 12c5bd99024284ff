# Meson installs nothing that is built with `native: true`, so what it installs here are copies.

# The renderer: `tessera` for programs and, from a cross build, `tessera-kernel` for kernels.
install_subdir('../../gfx/include/tessera', install_dir: get_option('includedir'))

# A shader is compiled once with each of these: `pkg-config --variable=avx2_cflags tessera`.
simd_variables = {}
foreach simd, simd_args : gfx_simd_args
  simd_variables += {simd + '_cflags': ' '.join(simd_args)}
endforeach

foreach port, library : gfx_libraries
  name = library.name()
  # Meson's own archive only refers to its objects. Some of those share a name, so they are appended.
  custom_target(
    input: library,
    output: f'lib@name@.a',
    command: ['sh', '-c', 'rm -f "$1" && ar t "$0" | xargs ar qcsD "$1"', '@INPUT@', '@OUTPUT@'],
    install: true,
    install_dir: get_option('libdir'),
  )
  import('pkgconfig').generate(
    name: name,
    description: 'A tiled, vectorised, freestanding software rasterizer',
    libraries: ['-L${libdir}', '-l' + name],
    extra_cflags: gfx_exact_args,
    unescaped_variables: simd_variables,
  )
endforeach

# With no demo the command could draw nothing, and it would replace one that can.
if demos.length() == 0
  subdir_done()
endif

# The command. Its programs lie as they do in a build directory. A demo may have a tool's name, and
# Meson cannot rename what it installs, so the demos' copies are made in a folder of their own.
copy_program = [strip, '--strip-debug', '-o', '@OUTPUT@', '@INPUT@']
subdir('demos')
foreach folder, tool : host_tools
  custom_target(
    input: tool,
    output: tool.name(),
    command: copy_program,
    install: true,
    install_dir: products_dir / 'iso' / folder,
  )
endforeach

if has_sdk
  subdir('sdk')
endif

sh = find_program('sh', native: true)
foreach group, notice : left_out
  meson.add_install_script(sh, '-c', 'echo "WARNING: $0" >&2', notice)
endforeach

launcher_files = files('../__init__.py', '../main.py', '../packages.sh')
install_data(demo_list, left_out_list, launcher_files, install_dir: products_dir / 'iso')
install_data('../xorriso_hook.py', install_dir: products_dir / 'iso', install_mode: 'rwxr-xr-x')
install_subdir(
  '../launcher',
  exclude_directories: ['__pycache__', 'bench/__pycache__', 'commands/__pycache__', 'program/__pycache__'],
  install_dir: products_dir / 'iso',
)

products_from_bindir = run_command(
  python,
  '-c',
  'import os, sys; print(os.path.relpath(*sys.argv[1:]), end="")',
  get_option('prefix') / products_dir,
  get_option('prefix') / get_option('bindir'),
  check: true,
).stdout()
configure_file(
  input: 'tessera.in',
  output: 'tessera',
  configuration: {'products_from_bindir': products_from_bindir},
  install_dir: get_option('bindir'),
  install_mode: 'rwxr-xr-x',
)
