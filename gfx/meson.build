gfx_include = include_directories('include')

# Equal bits on every instruction set depend on these, in the library and in every shader.
gfx_exact_args = ['-ffp-contract=off', '-fwrapv']

# Vector code is written once and compiled with each of these.
gfx_simd_args = {
  'scalar': ['-DTSR_LANES=1', '-fno-tree-vectorize'],
  'sse2': ['-DTSR_LANES=4'],
  'avx2': ['-DTSR_LANES=8', '-mavx2', '-mbmi', '-mpopcnt'],
  'avx512': ['-DTSR_LANES=16', '-mavx512f', '-mavx512bw', '-mavx512dq', '-mavx512vl', '-mbmi', '-mpopcnt'],
}

gfx_sources = files(
  'canvas.c',
  'cpu.c',
  'crc32.c',
  'effects/sun.c',
  'font.c',
  'frame.c',
  'math.c',
  'mesh.c',
  'model.c',
  'model_check.c',
  'plan.c',
  'reference.c',
  'renderer.c',
  'status.c',
  'surface.c',
  'tables.c',
  'texture.c',
  'tiles/jobs.c',
  'tiles/sort.c',
)
gfx_vector_sources = files(
  'effects/pbr.c',
  'effects/shadowed.c',
  'front/clip.c',
  'front/cluster.c',
  'front/lines.c',
  'front/planes.c',
  'front/walk.c',
  'sampler.c',
  'shaders.c',
  'tiles/band.c',
  'tiles/bins.c',
  'tiles/blend.c',
  'tiles/layers.c',
  'tiles/mask.c',
  'tiles/multisample.c',
  'tiles/packet.c',
  'tiles/rank.c',
  'tiles/raster.c',
  'tiles/regions.c',
  'tiles/run.c',
  'tiles/setup.c',
  'tiles/shade.c',
  'tiles/stack.c',
  'tiles/target.c',
  'tiles/tasks.c',
  'tiles/tile.c',
)

# gfx_deps['host'] is for programs that run here, and gfx_deps['kernel'] for bare metal.
gfx_deps = {}
gfx_libraries = {}
foreach port : bare_metal ? ['host', 'kernel'] : ['host']
  native = port == 'host' and bare_metal
  args = gfx_exact_args + ['-ffreestanding', '-fno-stack-protector']
  variants = []
  foreach simd, simd_args : gfx_simd_args
    variants += static_library(
      f'gfx-@port@-@simd@',
      gfx_vector_sources,
      c_args: args + simd_args,
      c_pch: simd.startswith('avx') ? 'include/tessera/simd.h' : [], # <immintrin.h> is slow to read.
      include_directories: gfx_include,
      native: native,
    )
  endforeach
  library = static_library(
    port == 'host' ? 'tessera' : 'tessera-kernel',
    gfx_sources,
    c_args: args,
    include_directories: gfx_include,
    link_whole: variants,
    native: native,
  )
  gfx_libraries += {port: library}
  gfx_deps += {
    port: declare_dependency(
      link_with: library,
      include_directories: gfx_include,
      compile_args: gfx_exact_args,
    ),
  }
endforeach
