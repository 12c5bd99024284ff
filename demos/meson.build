# One line for each demo, in the menu's order: city, clear, binning, bands, then the rest.
#   'menu'            what the GRUB menu says that it shows
#   'shaders': true   NAME.c is also compiled for each instruction set
#   'sources'         further files, and 'shader_sources' further files with shaders
demo_table = {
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
  'model': {'menu': 'a viewer to orbit, zoom and walk through a model'},
  'glass': {'menu': 'intersecting glass, sorted in each pixel', 'shader_sources': ['common/studio.c']},
  'race': {'menu': 'three classic defects, live, beside their cure', 'sources': ['race_unsafe.c']},
  'selftest': {'menu': 'checks the queue and the picture on this machine', 'sources': ['selftest_queue.c']},
  'bench': {'menu': 'charts frame time by CPUs, instruction set and strategy'},
}

demo_common_sources = files(
  'common/adapt.c',
  'common/camera.c',
  'common/controls.c',
  'common/dashboard.c',
  'common/frame.c',
  'common/hud.c',
  'common/loop.c',
  'common/meters.c',
  'common/output.c',
  'common/overlay.c',
  'common/paint.c',
  'common/random.c',
  'common/results.c',
  'common/shapes.c',
  'common/specimen.c',
  'common/timeline.c',
  'common/timing.c',
  'common/usage.c',
)

foreach name : get_option('demos')
  if name != 'all' and name not in demo_table
    error(f'-Ddemos: there is no demo named "@name@"; allowed: all, ' + ', '.join(demo_table.keys()))
  endif
endforeach

demo_common_deps = {}
foreach port, core_dep : core_deps
  library = static_library(
    f'demo-common-@port@',
    demo_common_sources,
    dependencies: core_dep,
    native: port == 'host' and bare_metal,
  )
  demo_common_deps += {port: declare_dependency(link_with: library, dependencies: core_dep)}
endforeach

# The chosen demos, in order: {'name', 'description', 'host': its program, 'kernel': its kernel}.
# There is no 'kernel' without the cross file.
demos = []
shader_libraries = {} # Demos that share a file of shaders share its compilations.
foreach name, row : demo_table
  if 'all' not in get_option('demos') and name not in get_option('demos')
    continue
  endif
  shaders = (row.get('shaders', false) ? [name + '.c'] : []) + row.get('shader_sources', [])
  sources = (row.get('shaders', false) ? [] : [name + '.c']) + row.get('sources', [])
  demo = {'name': name, 'description': row['menu']}

  foreach port, common_dep : demo_common_deps
    native = port == 'host' and bare_metal

    variants = []
    foreach file : shaders
      foreach simd, simd_args : gfx_simd_args
        key = '-'.join([file.underscorify(), port, simd])
        if key not in shader_libraries
          library = static_library(
            key,
            file,
            c_args: simd_args,
            dependencies: common_dep.partial_dependency(compile_args: true, includes: true),
            native: native,
          )
          shader_libraries += {key: library}
        endif
        variants += shader_libraries[key]
      endforeach
    endforeach

    demo += {
      port: executable(
        port == 'host' ? f'tessera-@name@' : f'@name@.elf',
        sources,
        c_args: gfx_simd_args['scalar'],
        link_whole: variants,
        dependencies: [common_dep, port == 'host' ? host_dep : kernel_dep],
        link_depends: port == 'host' ? [] : kernel_script,
        native: native,
      ),
    }
  endforeach
  demos += demo
endforeach
