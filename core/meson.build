core_sources = files(
  'fail.c',
  'input.c',
  'jobs.c',
  'memory.c',
  'option_parser.c',
  'pack.c',
  'report.c',
  'scan.c',
  'scene_options.c',
  'sleepers.c',
  'text.c',
)

# Text is formatted by stb_sprintf (libstb-dev), a header that needs no C library.
meson.get_compiler('c', native: bare_metal).has_header('stb/stb_sprintf.h', required: true)

app_include = include_directories('include')

# The same sources for both ports. Each needs a port beside it, to provide core/platform.h.
core_deps = {}
core_libraries = {}
foreach port, gfx_dep : gfx_deps
  library = static_library(
    f'core-@port@',
    core_sources,
    include_directories: [root_include, app_include],
    dependencies: gfx_dep,
    native: port == 'host' and bare_metal,
  )
  core_libraries += {port: library}
  core_deps += {
    port: declare_dependency(
      link_with: library,
      include_directories: [root_include, app_include],
      dependencies: gfx_dep,
    ),
  }
endforeach

# The kernels' C library, where Debian, Fedora or Arch keeps it. Empty if it is not installed.
musl = {}
foreach folders : [
  ['/usr/include/x86_64-linux-musl', '/usr/lib/x86_64-linux-musl'],
  ['/usr/x86_64-linux-musl/include', '/usr/x86_64-linux-musl/lib64'],
  ['/usr/lib/musl/include', '/usr/lib/musl/lib'],
]
  if 'library' not in musl and fs.is_file(folders[1] / 'libc.a')
    musl = {'headers': folders[0], 'library': folders[1] / 'libc.a'}
  endif
endforeach
musl_args = 'library' in musl ? ['-isystem' + musl['headers']] : []
if bare_metal and 'library' not in musl and get_option('demos').length() > 0
  error('The kernels need a C library. Install the Debian package `musl-dev`.')
endif

# <tessera/app.h>, which also needs a C library beside it.
app_sources = files(
  'app/adapt.c',
  'app/enlarge.c',
  'app/frames.c',
  'app/hud.c',
  'app/life.c',
  'app/meters.c',
  'app/output.c',
  'app/pointer.c',
  'app/render.c',
  'app/results.c',
  'app/sharpness.c',
  'app/state.c',
  'app/statistics.c',
  'app/things.c',
  'app/timing.c',
  'app/top_bar.c',
  'app/usage.c',
  'app/work.c',
)
app_deps = {}
app_libraries = {}
foreach port, core_dep : core_deps
  library = static_library(
    f'app-@port@',
    app_sources,
    c_args: port == 'kernel' ? musl_args : [],
    dependencies: core_dep,
    native: port == 'host' and bare_metal,
    build_by_default: false,
  )
  app_libraries += {port: library}
  app_deps += {port: declare_dependency(link_with: library, dependencies: core_dep)}
endforeach
