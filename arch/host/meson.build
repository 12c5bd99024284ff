host_threads = dependency('threads', native: bare_metal)
host_maths = meson.get_compiler('c', native: bare_metal).find_library('m')
host_png = dependency('libpng', native: bare_metal)
host_sdl = dependency('sdl2', required: false, native: bare_metal, include_type: 'system')

# CPUs, memory and the console: all that core/ needs, and so all that a test of it links.
host_base = static_library(
  'port-host-base',
  files('console.c', 'cpus.c', 'memory.c'),
  c_args: '-D_GNU_SOURCE',
  dependencies: [core_deps['host'], host_threads],
  native: bare_metal,
)
host_base_dep = declare_dependency(
  link_with: host_base,
  dependencies: [core_deps['host'], host_threads],
)

host_extension_source = files('extension.c') # The baker checks its output's name with it too.

# The whole port, for a program with a `main`.
host_port = static_library(
  'port-host',
  host_extension_source,
  files('assets.c', 'crash.c', 'finish.c', 'machine.c', 'main.c', 'picture_formats.c', 'save.c', 'start.c'),
  files(host_sdl.found() ? 'window.c' : 'no_window.c'),
  c_args: ['-D_GNU_SOURCE', '-U_FILE_OFFSET_BITS'], # That would rename fopen.
  dependencies: [host_base_dep, host_png, host_sdl],
  native: bare_metal,
)
host_link_args = ['-Wl,--wrap=main,--wrap=fopen']
host_dep = declare_dependency(
  link_with: host_port,
  link_args: host_link_args,
  dependencies: [app_deps['host'], host_base_dep, host_maths],
)

# For a program that calls the maths library, and is to draw what it draws in a kernel.
if 'library' in musl
  musl_maths = custom_target(
    output: 'musl.o',
    command: ['sh', files('musl_maths.sh'), '@OUTPUT@', musl['library']],
  )
endif
