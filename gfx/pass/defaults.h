/* What a draw, its mesh and its material mean where the caller has left a field out. */
#ifndef GFX_PASS_DEFAULTS_H
#define GFX_PASS_DEFAULTS_H

#include <tessera/render.h>

static inline const tsr_material *material_of(const tsr_draw *draw)
{
    static const tsr_material plain_white;
    return draw->material ? draw->material : &plain_white;
}

static inline uint32_t instance_count_of(const tsr_draw *draw)
{
    return draw->instances ? *draw->instances : 1;
}

static inline float line_thickness_of(const tsr_draw *draw)
{
    return draw->line_thickness ? *draw->line_thickness : 1;
}

static inline uint32_t index_count_of(const tsr_mesh *mesh)
{
    return mesh->indices || mesh->meshlets ? mesh->index_count : mesh->vertex_count;
}

/* Whether the mesh's indices are no triangles. */
static inline bool is_stroke(tsr_primitive primitive)
{
    return primitive == TSR_PRIMITIVE_LINES || primitive == TSR_PRIMITIVE_POINTS;
}

/* A point counts as a line with one end. */
static inline uint32_t stroke_count_of(const tsr_mesh *mesh, tsr_primitive primitive)
{
    return index_count_of(mesh) >> (primitive == TSR_PRIMITIVE_LINES);
}

static inline tsr_color base_color_of(const tsr_material *material)
{
    return material->base_color ? *material->base_color : (tsr_color){1, 1, 1, 1};
}

static inline float mask_cutoff_of(const tsr_material *material)
{
    return material->mask_cutoff ? *material->mask_cutoff : 0.5f;
}

/* Whether its fragments are composited from far to near, after all the others. */
static inline bool is_blended(const tsr_draw *draw)
{
    return material_of(draw)->alpha_mode >= TSR_ALPHA_BLEND && !draw->pipeline;
}

static inline const tsr_pipeline *pipeline_of(const tsr_draw *draw)
{
    static const tsr_pipeline opaque;
    return draw->pipeline ? draw->pipeline : &opaque;
}

static inline tsr_compare compare_or(tsr_compare given, tsr_compare usual)
{
    return given ? given : usual;
}

static inline tsr_compare depth_test_of(const tsr_pipeline *pipeline)
{
    return compare_or(pipeline->depth_test, TSR_COMPARE_LESS);
}

static inline tsr_compare stencil_test_of(const tsr_pipeline *pipeline)
{
    return compare_or(pipeline->stencil.test, TSR_COMPARE_ALWAYS);
}

static inline bool uses_stencil(const tsr_pipeline *pipeline)
{
    return stencil_test_of(pipeline) != TSR_COMPARE_ALWAYS || pipeline->stencil.on_depth_fail ||
           pipeline->stencil.on_pass;
}

static inline tsr_blend blend_of(const tsr_pipeline *pipeline)
{
    tsr_blend blend = pipeline->blend;
    blend.source = blend.source ? blend.source : TSR_FACTOR_ONE;
    blend.target = blend.target ? blend.target : TSR_FACTOR_ZERO;
    blend.source_alpha = blend.source_alpha ? blend.source_alpha : blend.source;
    blend.target_alpha = blend.target_alpha ? blend.target_alpha : blend.target;
    return blend;
}

/* Whether it adds the source and the target with these factors, for alpha too. */
static inline bool blends_with(const tsr_pipeline *pipeline, tsr_factor source, tsr_factor target)
{
    const tsr_blend blend = blend_of(pipeline);
    return !pipeline->logic && blend.equation == TSR_EQUATION_ADD && blend.source == source &&
           blend.target == target && blend.source_alpha == source && blend.target_alpha == target;
}

#endif
