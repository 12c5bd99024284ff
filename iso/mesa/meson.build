# The same GLUT on Mesa's llvmpipe, for `compare` and `bench`.
osmesa = dependency('osmesa', method: 'pkg-config', required: false, native: bare_metal)
has_mesa = osmesa.found() and is_variable('glut_libraries')
if not has_mesa
  subdir_done()
endif

glut_on_mesa = static_library(
  'glut-mesa',
  'context.c',
  objects: glut_libraries['host'].extract_all_objects(recursive: false),
  dependencies: glut_deps['host'],
  native: bare_metal,
)
custom_target(
  input: [glut_supports['host'], glut_on_mesa],
  output: 'libtessera-glut-mesa.a',
  command: [glut_prelink, osmesa.get_variable('libdir') / 'libOSMesa.so'],
  install: true,
  install_dir: products_dir / 'iso/mesa',
)
