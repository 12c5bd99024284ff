# glut_archives[port] holds GLUT and OpenGL, for a program. There is none without Debian's packages.
glut_archives = {}
glut_packaged = {}
foreach name, file : {'glut': 'libglut.a', 'glu': 'libGLU.a'}
  package = dependency(name, method: 'pkg-config', required: false, native: bare_metal)
  if not package.found() or not fs.is_file(package.get_variable('libdir') / file)
    subdir_done()
  endif
  glut_packaged += {name: package.get_variable('libdir') / file}
endforeach
if 'library' not in musl or get_option('demos').length() == 0
  subdir_done()
endif

glut_sources = files(
  'absent.c',
  'callbacks.c',
  'desktop.c',
  'display_string.c',
  'frame.c',
  'freeglut.c',
  'game_mode.c',
  'heap.c',
  'keyboard.c',
  'layout.c',
  'lifetime.c',
  'loop.c',
  'menu.c',
  'mouse.c',
  'opengl.c',
  'picture.c',
  'popup.c',
  'query.c',
  'timers.c',
  'trouble.c',
  'window.c',
  'wishes.c',
)
glut_prelink = ['sh', files('prelink.sh'), '@OUTPUT@', glut_packaged['glut'], '@INPUT@']

glut_deps = {} # For compiling only.
glut_libraries = {}
glut_supports = {}
foreach port, app_dep : app_deps
  native = port == 'host' and bare_metal
  glut_deps += {
    port: declare_dependency(
      include_directories: include_directories('../gl/include'),
      compile_args: port == 'kernel' ? musl_args + ['-idirafter/usr/include'] : [],
      dependencies: app_dep.partial_dependency(compile_args: true, includes: true),
    ),
  }
  glut = static_library(
    f'glut-@port@',
    glut_sources,
    dependencies: glut_deps[port],
    native: native,
  )
  support = static_library(
    f'glu-support-@port@',
    'support/cxx.c',
    port == 'kernel' ? 'support/fortify.c' : [],
    dependencies: glut_deps[port],
    native: native,
  )
  glut_libraries += {port: glut}
  glut_supports += {port: support}
  if port in get_variable('gl_libraries', {})
    glut_archives += {
      port: custom_target(
        input: [support, glut, gl_libraries[port]],
        output: port == 'host' ? 'libtessera-glut.a' : 'libtessera-glut-kernel.a',
        command: glut_prelink,
        install: true,
        install_dir: get_option('libexecdir') / 'tessera/glut',
      ),
    }
  endif
endforeach
