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

static inline bool is_blended(const tsr_material *material)
{
    return material->alpha_mode >= TSR_ALPHA_BLEND;
}

#endif
