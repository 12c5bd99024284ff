gfx_include = include_directories('include')

# sources.mk has the lists, so that gfx.mk and this build cannot drift apart.
gfx_lists = {}
foreach line : fs.read('sources.mk').split('\n')
  if line.startswith('GFX_')
    sides = line.replace(' += ', ' = ').split(' = ')
    gfx_lists += {sides[0]: gfx_lists.get(sides[0], []) + sides[1].split()}
  endif
endforeach

gfx_exact_args = gfx_lists['GFX_EXACT_FLAGS']
gfx_simd_args = {}
foreach simd : gfx_lists['GFX_SETS']
  gfx_simd_args += {simd: gfx_lists['GFX_' + simd]}
endforeach
gfx_sources = files(gfx_lists['GFX_SOURCES'])
gfx_vector_sources = files(gfx_lists['GFX_VECTOR_SOURCES'])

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
