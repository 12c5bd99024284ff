/*
 * The geometry stage's state: a cursor that stands at one cluster and holds its transformed
 * vertices. Each task has one. Later stages read it, and change it only through the functions of
 * geometry.h.
 */
#ifndef GFX_GEOMETRY_CLUSTER_H
#define GFX_GEOMETRY_CLUSTER_H

#include <tessera/internal/table.h>

#include "../pass/defaults.h"
#include "../pass/plan.h"

/* A list of a cluster's triangles, with room for a whole vector after the last. */
#define TRIANGLE_SLOTS (TSR_MESHLET_TRIANGLES + 16)

/*
 * The guard band: triangles that stay within this of the screen's corner are never clipped at the
 * sides. Any two vertices are then under 2^23 subpixels apart, which the edge functions can hold.
 */
#define GUARD_BAND (16000.0f * SUBPIXELS)

/* The x of a vertex that is outside a clip plane or the guard band, or not finite. */
#define UNSAFE_X (-0x1p100f)

/* A table with a row for each vertex: x and y in whole subpixels, depth from 0, and 1 / w. */
typedef struct screen_vertices {
    float table[TSR_TABLE_FLOATS] TSR_ALIGNED;
} screen_vertices;

enum {
    SCREEN_X,
    SCREEN_Y,
    SCREEN_Z,
    SCREEN_INVERSE_W,
};

/* Triangles that can be transformed together, whichever clusters they are of. */
#define GATHERED_TRIANGLES PLAIN_TRIANGLES

/* The vertices of one instance, in a selection that has several. They follow the previous span's.
 */
typedef struct instance_span {
    uint32_t cluster; /* Any of that instance. */
    uint32_t end;
} instance_span;

typedef struct cluster_cursor {
    const pass_plan *plan;

    /* Set by cluster_seek. Each range of cluster numbers excludes its end. */
    uint32_t number;
    uint32_t draw_first, draw_end, instance_first, instance_end;
    const tsr_draw *draw;
    const draw_plan *draw_plan;
    const tsr_program *program;
    tsr_shader_traits traits;
    tsr_draw_state state;
    tsr_instance instance;
    bool has_normal_matrix;
    bool double_sided;
    uint32_t corner_count;        /* 3, or 4 for lines and points. */
    float front_sign;             /* Of a front face's area on the screen... */
    float shown_sign;             /* ...and of one that is not culled. */
    const tsr_pipeline *pipeline; /* Never NULL. */
    uint32_t flat_varyings;
    uint32_t alpha;  /* ORed into its colours. */
    float far_depth; /* Anything beyond is clipped. With no pipeline, the depth test does that. */
    float clip_planes[TSR_MAX_CLIP_PLANES][4]; /* In clip space. */

    /* Set by the cluster_select functions. */
    uint32_t selected_count;
    uint32_t selected[TRIANGLE_SLOTS]; /* Each selected triangle's corners, doubled. */
    uint32_t indices[TSR_MESHLET_VERTICES];
    uint32_t span_count; /* 0: all are of the cursor's instance. */
    instance_span spans[GATHERED_TRIANGLES];

    /* Set by cluster_transform. */
    float nearest; /* No fragment of the selected triangles is nearer. */
    tsr_vertex_batch vertices;
    screen_vertices screen;

    /* Set by cluster_clip. */
    screen_vertices fan;
} cluster_cursor;

#define NO_FAR_PLANE 0x1p60f

/* From a depth between the near and the far plane to the one that is tested and stored. */
static inline float in_depth_range(const tsr_pipeline *pipeline, float depth)
{
    const float *range = pipeline->depth_range;
    return range ? MIN(range[0] + (range[1] - range[0]) * depth, FAR_DEPTH) : depth;
}

static inline bool has_depth_offset(const tsr_pipeline *pipeline)
{
    return pipeline->offset_slopes != 0 || pipeline->offset_steps != 0;
}

static inline tsr_vec3 column_of(const tsr_mat4 *matrix, size_t column)
{
    const float *m = &matrix->m[4 * column];
    return (tsr_vec3){m[0], m[1], m[2]};
}

/* The meshlet that the cluster comes from, in a mesh that has them. */
static inline const tsr_meshlet *meshlet_of(const cluster_cursor *cluster)
{
    uint32_t index = cluster->number - cluster->instance_first;
    if (cluster->draw->primitive == TSR_PRIMITIVE_WIREFRAME)
        index /= WIREFRAME_CLUSTERS_PER_MESHLET;
    return &cluster->state.mesh->meshlets[index];
}

#endif
