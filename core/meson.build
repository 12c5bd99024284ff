core_sources = files(
  'fail.c',
  'input.c',
  'jobs.c',
  'memory.c',
  'option_parser.c',
  'report.c',
  'scan.c',
  'scene_options.c',
  'sleepers.c',
  'text.c',
)

# Text is formatted by stb_sprintf (libstb-dev), a header that needs no C library.
meson.get_compiler('c', native: bare_metal).has_header('stb/stb_sprintf.h', required: true)

# The same sources for both ports. Each needs a port beside it, to provide core/platform.h.
core_deps = {}
foreach port, gfx_dep : gfx_deps
  library = static_library(
    f'core-@port@',
    core_sources,
    include_directories: root_include,
    dependencies: gfx_dep,
    native: port == 'host' and bare_metal,
  )
  core_deps += {
    port: declare_dependency(
      link_with: library,
      include_directories: root_include,
      dependencies: gfx_dep,
    ),
  }
endforeach
