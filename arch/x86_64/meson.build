kernel_port = static_library(
  'port-x86_64',
  files('bytes.c'),
  dependencies: gfx_deps['kernel'].partial_dependency(includes: true),
  include_directories: root_include,
)

# A kernel is an executable with `dependencies: kernel_dep` and `link_depends: kernel_script`.
kernel_script = files('kernel.ld')
kernel_dep = declare_dependency(
  link_whole: kernel_port,
  link_args: [
    '-nostdlib',
    '-static',
    '-Wl,-T,' + meson.current_source_dir() / 'kernel.ld',
    '-Wl,--gc-sections,--build-id=none,-z,max-page-size=4096,-z,noexecstack',
    '-lgcc',
  ],
)
