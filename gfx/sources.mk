# The library's sources and flags, for gfx.mk and for meson.build. Meson reads only lines of the
# form `NAME = words` or `NAME += words`, so use no other feature of make here.

# Equal bits on every instruction set depend on these, in the library and in every shader.
GFX_EXACT_FLAGS = -ffp-contract=off -fwrapv

# Vector code, and any shader of yours, is compiled once with each of these.
GFX_SETS = scalar sse2 avx2 avx512
GFX_scalar = -DTSR_LANES=1 -fno-tree-vectorize
GFX_sse2 = -DTSR_LANES=4
GFX_avx2 = -DTSR_LANES=8 -mavx2 -mbmi -mpopcnt
GFX_avx512 = -DTSR_LANES=16 -mavx512f -mavx512bw -mavx512dq -mavx512vl -mbmi -mpopcnt

# Compiled once.
GFX_SOURCES = base/cpu.c base/crc32.c base/math.c base/selected_lanes.c base/sort.c
GFX_SOURCES += base/bounds.c base/status.c base/surface.c
GFX_SOURCES += assets/facets.c assets/mesh.c assets/model.c assets/model_check.c assets/shapes.c
GFX_SOURCES += assets/rig_check.c assets/texture.c
GFX_SOURCES += pose/init.c pose/sample.c pose/update.c
GFX_SOURCES += pass/check.c pass/grid.c pass/plan.c
GFX_SOURCES += geometry/corners.c
GFX_SOURCES += frame/areas.c frame/jobs.c frame/render.c frame/renderer.c frame/steps.c
GFX_SOURCES += reference/operations.c reference/reference.c
GFX_SOURCES += materials/environment.c materials/lamps.c materials/sun.c
GFX_SOURCES += canvas/canvas.c canvas/font.c canvas/image.c
GFX_SOURCES += pick/pick.c

# Compiled for each instruction set.
GFX_VECTOR_SOURCES = sampler/batch.c sampler/read.c
GFX_VECTOR_SOURCES += geometry/clip.c geometry/cull.c geometry/lines.c geometry/planes.c
GFX_VECTOR_SOURCES += geometry/precise_planes.c geometry/seek.c geometry/select.c
GFX_VECTOR_SOURCES += geometry/spheres.c geometry/transform.c
GFX_VECTOR_SOURCES += bin/binner.c bin/fill.c bin/read.c bin/stage.c bin/survey.c
GFX_VECTOR_SOURCES += order/extents.c order/groups.c order/places.c order/slices.c order/stage.c
GFX_VECTOR_SOURCES += raster/covers.c raster/draw.c raster/hierarchy.c raster/ids.c
GFX_VECTOR_SOURCES += raster/in_order.c raster/k_buffer.c raster/large.c raster/lists.c raster/query.c
GFX_VECTOR_SOURCES += raster/setup.c raster/small.c raster/stage.c raster/visibility.c
GFX_VECTOR_SOURCES += shade/deferred.c shade/forward.c shade/mask.c shade/multisample.c
GFX_VECTOR_SOURCES += shade/rank.c shade/run.c shade/stage.c
GFX_VECTOR_SOURCES += merge/blend.c merge/clear.c merge/combine.c merge/resolve.c merge/stage.c merge/target.c
GFX_VECTOR_SOURCES += frame/band.c frame/blended.c frame/deferred.c frame/forward.c frame/packets.c
GFX_VECTOR_SOURCES += frame/runs.c frame/tasks.c frame/tile.c
GFX_VECTOR_SOURCES += materials/basic.c materials/faceted.c materials/pbr.c materials/shadowed.c
GFX_VECTOR_SOURCES += materials/sky.c pose/deform.c
