# The baker is optional: without these libraries, everything but baking a model still works.
baker_dep = disabler()
if not add_languages('cpp', native: bare_metal, required: false)
  subdir_done()
endif

baker_libraries = [
  gfx_deps['host'],
  dependency('dl', native: bare_metal),
  dependency('threads', native: bare_metal),
  meson.get_compiler('c', native: bare_metal).find_library('m'),
  meson.get_compiler('c', native: bare_metal).find_library(
    'meshoptimizer', # It has no pkg-config file.
    has_headers: 'meshoptimizer.h',
    required: false,
    disabler: true,
  ),
]

# tinygltf comes first: Draco exports an older copy of it, whose structures are laid out otherwise.
foreach name : [
  'tinygltf', 'assimp', 'draco', 'glib-2.0', 'jansson', 'libarchive', 'libxml-2.0', 'SDL2_image', 'zlib',
]
  baker_libraries += dependency(
    name,
    method: 'pkg-config',
    include_type: 'system',
    native: bare_metal,
    required: false,
    disabler: true,
  )
endforeach

baker_library = static_library(
  'baker',
  'bake.c',
  'deformation.c',
  'files.c',
  'freeimage.c',
  'image.c',
  'import.c',
  'material.c',
  'matrix.c',
  'mesh.c',
  'meshlets.c',
  'mipmaps.c',
  'normals.c',
  'polygon.c',
  'printable.c',
  'rig.c',
  'scene.c',
  'sides.c',
  'strokes.c',
  'worker.c',
  'zip.c',
  'assimp/3ds.c',
  'assimp/3mf.c',
  'assimp/assimp.c',
  'assimp/collada.c',
  'assimp/collada_motion.c',
  'assimp/deformed.c',
  'assimp/fbx.c',
  'assimp/fbx_motion.c',
  'assimp/fbx_scene.c',
  'assimp/materials.c',
  'assimp/meshes.c',
  'assimp/mtl.c',
  'assimp/nodes.c',
  'assimp/obj.c',
  'assimp/ply.c',
  'assimp/ply_edges.c',
  'assimp/ply_faces.c',
  'assimp/recentre.c',
  'assimp/statements.c',
  'assimp/stl.c',
  'assimp/tracks.c',
  'assimp/xml.c',
  'gltf/accessor.c',
  'gltf/adapter.cpp',
  'gltf/animations.cpp',
  'gltf/census.c',
  'gltf/document.c',
  'gltf/draco.cpp',
  'gltf/fixtures.cpp',
  'gltf/importer.c',
  'gltf/materials.cpp',
  'gltf/meshes.cpp',
  'gltf/primitive.c',
  'gltf/reader.cpp',
  'writer/extent.c',
  'writer/layout.c',
  'writer/materials.c',
  'writer/motion.c',
  'writer/serialize.c',
  c_args: '-D_GNU_SOURCE',
  include_directories: root_include,
  dependencies: baker_libraries,
  native: bare_metal,
)
baker_dep = declare_dependency(
  link_with: baker_library,
  include_directories: root_include,
  dependencies: baker_libraries,
)
baker = executable(
  'tessera-bake',
  'main.c',
  host_extension_source,
  dependencies: baker_dep,
  native: bare_metal,
)
if not is_disabler(baker)
  host_tools += {'baker': baker}
endif
