# The sources, for gl.mk and for meson.build, in the form that gfx/sources.mk describes.

# Compiled once.
GL_SOURCES = state/context.c state/settings.c state/tables.c
GL_SOURCES += batch/arena.c batch/batch.c batch/draw.c batch/pipeline.c
GL_SOURCES += batch/sampler.c batch/stages.c batch/style.c
GL_SOURCES += meshes/assemble.c meshes/gather.c meshes/pack.c meshes/staging.c
GL_SOURCES += primitives/clip.c primitives/emit.c primitives/report.c primitives/strokes.c
GL_SOURCES += primitives/vertex.c primitives/walk.c
GL_SOURCES += execute/evaluate.c execute/geometry.c
GL_SOURCES += lists/call.c lists/commands.c lists/compile.c lists/images.c lists/weld.c
GL_SOURCES += pixels/accumulate.c pixels/draw.c pixels/image.c pixels/levels.c
GL_SOURCES += pixels/read.c pixels/transfer.c
GL_SOURCES += api/arrays.c api/buffers.c api/compressed.c api/contexts.c
GL_SOURCES += api/evaluators.c api/fragments.c api/get.c api/lighting.c
GL_SOURCES += api/lists.c api/pixels.c api/queries.c api/raster_position.c
GL_SOURCES += api/rasterization.c api/selection.c api/stacks.c api/switches.c
GL_SOURCES += api/texture_images.c api/texture_units.c api/textures.c api/transform.c
GL_SOURCES += api/vertices.c

# Compiled for each instruction set.
GL_VECTOR_SOURCES = shaders/combine.c shaders/programs.c shaders/sample.c shaders/vertex.c
