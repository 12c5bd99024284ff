# One line for each demo, in the menu's order: tour, city, clear, binning, bands, then the rest.
#   'menu'            what the GRUB menu says that it shows
#   'shaders': true   NAME.c is also compiled for each instruction set
#   'sources'         further files, and 'shader_sources' further files with shaders
#   'plays'           other demos that are linked into it, each with `this_demo` named NAME_demo
#   'program'         in place of NAME.c, the files of a program with a `main` of its own
#   'glut': true      that program uses GLUT, and is left out if that is
demo_table = {
  'tour': {
    'menu': 'the demos in turn, with captions. It needs no key',
    'plays': ['city', 'clear', 'triangle', 'binning', 'bands', 'race', 'glass', 'model'],
  },
  'city': {
    'menu': 'a sunset flight through a million triangles, with shadows and reflections',
    'sources': [
      'city/buildings.c',
      'city/census.c',
      'city/districts.c',
      'city/flight.c',
      'city/land.c',
      'city/landmarks.c',
      'city/mason.c',
      'city/scene.c',
      'city/sky.c',
      'city/traffic.c',
    ],
    'shader_sources': ['city/open_shaders.c', 'city/solid_shaders.c'],
  },
  'clear': {'menu': 'every CPU clears tiles from one job queue'},
  'binning': {'menu': 'a heat map of the bins of a dense scene', 'shader_sources': ['common/studio.c']},
  'bands': {'menu': 'many nodes, and who owns each band of rows', 'shader_sources': ['common/studio.c']},
  'model': {
    'menu': 'a viewer to orbit, zoom and walk through a model',
    'sources': [
      'viewer/choice.c',
      'viewer/framing.c',
      'viewer/ground.c',
      'viewer/interior.c',
      'viewer/lights.c',
      'viewer/points.c',
      'viewer/samples.c',
      'viewer/shadows.c',
      'viewer/splats.c',
      'viewer/staging.c',
    ],
  },
  'glass': {'menu': 'intersecting glass, sorted in each pixel', 'shader_sources': ['common/studio.c']},
  'beacons': {
    'menu': 'a game of moving lights and sparks, for keyboard and mouse',
    'program': [
      'beacons/images.c',
      'beacons/main.c',
      'beacons/pilots.c',
      'beacons/props.c',
      'beacons/scene.c',
      'beacons/signs.c',
      'beacons/sparks.c',
      'beacons/world.c',
    ],
  },
  'gears': {'menu': 'a plain GLUT program, on OpenGL', 'program': ['gears.c'], 'glut': true},
  'race': {'menu': 'three classic defects, live, beside their cure', 'sources': ['race_magnifier.c', 'race_replay.c', 'race_unsafe.c']},
  'triangle': {'menu': 'one triangle magnified: edge functions, fill rule, tile tests', 'sources': ['triangle_edges.c']},
  'selftest': {'menu': 'checks the queue and the picture on this machine', 'sources': ['selftest_queue.c']},
  'bench': {'menu': 'a score, and frame times by CPUs, instruction set and strategy', 'sources': ['bench_score.c']},
}

demo_common_sources = files(
  'common/camera.c',
  'common/controls.c',
  'common/dashboard.c',
  'common/frame.c',
  'common/loop.c',
  'common/overlay.c',
  'common/paint.c',
  'common/random.c',
  'common/shapes.c',
  'common/specimen.c',
  'common/steadiness.c',
  'common/timeline.c',
)

foreach name : get_option('demos')
  if name != 'all' and name not in demo_table
    error(f'-Ddemos: there is no demo named "@name@"; allowed: all, ' + ', '.join(demo_table.keys()))
  endif
endforeach

demo_common_deps = {}
demo_common_libraries = {}
libraries = {} # Demos that share a file share its compilations.
foreach port, app_dep : app_deps
  library = static_library(
    f'demo-common-@port@',
    demo_common_sources,
    dependencies: app_dep,
    native: port == 'host' and bare_metal,
  )
  demo_common_deps += {port: declare_dependency(link_with: library, dependencies: app_dep)}

  # A demo from outside the tree gets the studio too, whether or not one here needs it.
  studios = []
  foreach simd, simd_args : gfx_simd_args
    key = f'common_studio_c-@simd@-@port@'
    studio = static_library(
      key,
      'common/studio.c',
      c_args: simd_args,
      dependencies: app_dep.partial_dependency(compile_args: true, includes: true),
      native: port == 'host' and bare_metal,
      build_by_default: false,
    )
    libraries += {key: studio}
    studios += studio
  endforeach
  demo_common_libraries += {port: [library, studios]}
endforeach

# The chosen demos, in order: {'name', 'description', 'host': its program, 'kernel': its kernel},
# and under 'host-parts' and 'kernel-parts' the libraries that each holds.
# There is no 'kernel' without the cross file.
demos = []
foreach name, row : demo_table
  if 'all' not in get_option('demos') and name not in get_option('demos')
    continue
  endif
  if 'glut' in row and 'host' not in glut_archives
    continue
  endif
  demo = {'name': name, 'description': row['menu']}

  # What goes in beside NAME.c, by a name of its own: the sources, and their flags.
  parts = {}
  foreach member : [name] + row.get('plays', [])
    entry = demo_table[member]
    foreach file : (entry.get('shaders', false) ? [member + '.c'] : []) + entry.get('shader_sources', [])
      foreach simd, simd_args : gfx_simd_args
        parts += {file.underscorify() + '-' + simd: [[file], simd_args]}
      endforeach
    endforeach
    if 'sources' in entry
      parts += {member + '-sources': [entry['sources'], gfx_simd_args['scalar']]}
    endif
    if member != name
      parts += {member + '-played': [[member + '.c'], gfx_simd_args['scalar'] + [f'-Dthis_demo=@member@_demo']]}
    endif
  endforeach

  foreach port, common_dep : demo_common_deps
    native = port == 'host' and bare_metal

    hosted_args = port == 'kernel' ? musl_args + ['-fhosted', '-fno-data-sections'] : []
    linked = []
    foreach part, recipe : parts
      key = f'@part@-@port@'
      if key not in libraries
        library = static_library(
          key,
          recipe[0],
          c_args: recipe[1],
          dependencies: common_dep.partial_dependency(compile_args: true, includes: true),
          native: native,
        )
        libraries += {key: library}
      endif
      linked += libraries[key]
    endforeach

    # Meson takes a custom archive for the kernel's, so link_with would refuse the host's.
    opengl_dep = []
    archives = []
    if 'glut' in row
      archives = glut_archives[port]
      opengl_dep = declare_dependency(
        sources: port == 'host' ? musl_maths : [],
        link_args: [glut_packaged['glu'], archives.full_path()],
        dependencies: glut_deps[port],
      )
    endif

    demo += {
      port + '-parts': linked,
      port: executable(
        port == 'host' ? f'tessera-@name@' : f'@name@.elf',
        row.get('program', row.get('shaders', false) ? [] : name + '.c'),
        c_args: 'program' not in row ? gfx_simd_args['scalar'] : hosted_args,
        link_whole: linked,
        dependencies: [opengl_dep, 'program' in row ? [] : common_dep, port == 'host' ? host_dep : kernel_program_dep],
        link_depends: [archives, port == 'host' ? [] : kernel_script],
        native: native,
      ),
    }
  endforeach
  demos += demo
endforeach
