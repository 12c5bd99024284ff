# gl_deps[port] is OpenGL with the renderer. There is none without the system's headers.
gl_deps = {}
gl_libraries = {}
if not meson.get_compiler('c', native: bare_metal).has_header('GL/gl.h')
  subdir_done()
endif

gl_lists = {}
foreach line : fs.read('sources.mk').split('\n')
  if line.startswith('GL_')
    sides = line.replace(' += ', ' = ').split(' = ')
    gl_lists += {sides[0]: gl_lists.get(sides[0], []) + sides[1].split()}
  endif
endforeach
gl_include = include_directories('include')
gl_sources = files(gl_lists['GL_SOURCES'])
gl_vector_sources = files(gl_lists['GL_VECTOR_SOURCES'])

foreach port, gfx_dep : gfx_deps
  native = port == 'host' and bare_metal
  args = gfx_exact_args + ['-ffreestanding', '-fno-stack-protector']
  variants = []
  foreach simd, simd_args : gfx_simd_args
    variants += static_library(
      f'gl-@port@-@simd@',
      gl_vector_sources,
      c_args: args + simd_args,
      include_directories: [gfx_include, gl_include],
      native: native,
      build_by_default: false,
    )
  endforeach
  library = static_library(
    port == 'host' ? 'tessera-gl' : 'tessera-gl-kernel',
    gl_sources,
    c_args: args,
    c_pch: 'base/base.h', # <GL/gl.h> is slow to read.
    include_directories: [gfx_include, gl_include],
    link_whole: variants,
    native: native,
    build_by_default: false,
  )
  gl_libraries += {port: library}
  gl_deps += {
    port: declare_dependency(
      link_with: library,
      include_directories: gl_include,
      dependencies: gfx_dep,
    ),
  }
endforeach
