# What a user's program is built with: for each port, one archive for a `main` and one for a demo.
runtime_parts = {'host': [host_port, host_base]}
if bare_metal
  runtime_parts += {'kernel': [kernel_port, interrupt_path, libc_port]}
endif

sdk_runtimes = {}
foreach port, parts : runtime_parts
  foreach kind, extra : {'app': [], 'demo': demo_common_libraries[port]}
    name = port == 'host' ? f'tessera-@kind@' : f'tessera-@kind@-kernel'
    sdk_runtimes += {
      name: custom_target(
        input: [parts, extra, app_libraries[port], core_libraries[port], gfx_libraries[port]],
        output: f'lib@name@.a',
        command: ['sh', files('prelink.sh'), '@OUTPUT@', port, kind, musl_maths, '@INPUT@'],
        install: true,
        install_dir: products_dir / 'iso/sdk',
      ),
    }
  endforeach
endforeach

host_tools += {'sdk': executable('tessera-blank', 'blank.c', dependencies: host_dep, native: bare_metal)}

host_libraries = run_command(
  find_program('pkg-config', native: true),
  '--libs',
  'libpng',
  host_sdl.found() ? 'sdl2' : [],
  check: true,
).stdout().split()

# The flags of each port, for the launcher and for pkg-config. Libraries go after the archive.
sdk_flags = {
  'exact': gfx_exact_args,
  'host-compile': [],
  'host-link': host_link_args + ['-Wl,--exclude-libs,ALL', '-pthread'],
  'host-libraries': host_libraries + ['-lm'],
}
if 'glu' in glut_packaged
  sdk_flags += {'glu': [glut_packaged['glu']]}
endif
if bare_metal
  sdk_flags += {
    'kernel-compile': musl_args + ['-fno-pie', '-fstack-clash-protection'],
    'kernel-link': kernel_link_args + ['-L' + fs.parent(musl['library'])], # For -lm.
    'kernel-libraries': [musl['library'], '-lgcc'],
  }
endif

flag_lines = []
foreach name, flags : sdk_flags + gfx_simd_args
  flag_lines += name + '\t' + ' '.join(flags)
endforeach
configure_file(
  input: '../table.txt.in',
  output: 'flags.txt',
  configuration: {'rows': '\n'.join(flag_lines)},
  install_dir: products_dir / 'iso/sdk',
)

# Only to hold the starter to the project's warnings.
static_library('starter', 'starter/main.c', dependencies: app_deps['host'], native: bare_metal)
