/*
 * The plan of a pass: the caller's descriptors with their defaults filled in, and its geometry
 * numbered. It is made before any task starts, and every stage reads it.
 *
 * Geometry is handled in clusters. A cluster is a meshlet, or a few triangles of a plain mesh.
 * Clusters are numbered through the pass by draw, then instance. A triangle's key is its cluster's
 * number followed by its place in the cluster. So keys are in submission order, and a key is enough
 * to rebuild a triangle.
 */
#ifndef GFX_PASS_PLAN_H
#define GFX_PASS_PLAN_H

#include <tessera/internal/program.h>

#include "../base/box.h"
#include "check.h"

#define KEY_TRIANGLE_BITS 7
#define MAX_CLUSTERS (1U << 24) /* Keys fit 31 bits, so that vectors can compare them. */
#define NO_KEY (-1)

/* Other clusters share no vertices, and have room for 64. */
#define PLAIN_TRIANGLES 16    /* 21 would fit, but 16 fill whole vectors. */
#define PLAIN_LINES 16        /* Four corners each. */
#define WIREFRAME_TRIANGLES 5 /* Three lines each. */
#define WIREFRAME_CLUSTERS_PER_MESHLET (TSR_MESHLET_TRIANGLES / WIREFRAME_TRIANGLES + 1)

/* Screen positions are whole subpixels, and pixel (x, y) has its centre at 256 x, 256 y. */
#define SUBPIXEL_BITS 8
#define SUBPIXELS 256

#define FAR_DEPTH 1.0f
#define FAR_DEPTH_BITS 0x3f800000

/* An immediate-mode renderer reads a covered sample's depth, then writes it and the colour. */
#define IMMEDIATE_SAMPLE_BYTES 12

/* A run is some successive draws of one kind. Blended draws belong to whichever they stand in. */
typedef enum run_kind {
    RUN_FIRST_WINS, /* Only the nearest fragment counts. This one says which, at equal depth. */
    RUN_LAST_WINS,
    RUN_IN_ORDER, /* Every fragment may count. */
} run_kind;

typedef struct draw_plan {
    uint32_t first_cluster, clusters_per_instance;
    const tsr_program *program;
    run_kind run;
    uint32_t run_end; /* The first cluster after it. Set only if the pass has pipelines. */
} draw_plan;

typedef struct pass_plan {
    const tsr_frame *frame;
    const tsr_pass *pass; /* The caller's, or `completed`. */
    tsr_pass completed;   /* A copy with a later pass's uniforms, if it borrows them. */
    uint32_t index;       /* In the frame. */

    draw_plan *draws; /* And one more, whose first cluster is `cluster_count`. */
    uint32_t cluster_count;
    uint64_t triangle_count;
    bool has_queries, has_pipelines, uses_stencil;
    bool has_order;         /* It is not just one run in which the nearest fragment wins. */
    tsr_mat4 clip_to_world; /* If it has pipelines. */
    tsr_vec3 eye;
    tsr_mat4 camera_axes; /* For billboards. */

    box pixels; /* Inside the target, the viewport and the scissor. */
    box tiles;  /* That hold those pixels. */
    int32_t tile_shift;

    /* From x / w and y / w to subpixels. */
    float scale_x, scale_y, offset_x, offset_y;

    uint32_t samples;
    int32_t sample_x[MAX_SAMPLES], sample_y[MAX_SAMPLES]; /* Subpixels from the centre. */
    int32_t sample_reach;                                 /* The largest of those. */
} pass_plan;

/*
 * Checks pass number `index` and fills in `plan`, whose `draws` must have room for the limit. If a
 * draw is at fault, `*bad_draw` is its number. Otherwise that is TSR_NOWHERE.
 */
tsr_status tsr_plan_pass(pass_plan *plan, const tsr_frame *frame, uint32_t index,
                         const tsr_limits *limits, tsr_simd simd, uint32_t *bad_draw);

static inline uint32_t cluster_of(int32_t key)
{
    return (uint32_t)key >> KEY_TRIANGLE_BITS;
}

static inline int32_t first_key_of(uint32_t cluster)
{
    return (int32_t)(cluster << KEY_TRIANGLE_BITS);
}

/* Its place in its cluster. */
static inline uint32_t triangle_of(int32_t key)
{
    return (uint32_t)key % (1 << KEY_TRIANGLE_BITS);
}

/* The last draw that starts at or before the cluster, which passes over empty draws. */
static inline uint32_t draw_of_cluster(const pass_plan *plan, uint32_t cluster)
{
    const draw_plan *draw = plan->draws;
    for (uint32_t count = plan->pass->draw_count; count > 1; count -= count / 2)
        draw += draw[count / 2].first_cluster <= cluster ? count / 2 : 0;
    return (uint32_t)(draw - plan->draws);
}

/* Whether anything asks which triangle a sample shows. A shadow map needs only its depth. */
static inline bool needs_ids(const pass_plan *plan)
{
    return plan->pass->color.pixels || plan->has_queries;
}

/* The pass's pixels that lie in some tiles. */
static inline box pixels_of_tiles(const pass_plan *plan, box tiles)
{
    const int32_t shift = plan->tile_shift;
    return box_intersect(plan->pixels, (box){tiles.left << shift, tiles.top << shift,
                                             ((tiles.right + 1) << shift) - 1,
                                             ((tiles.bottom + 1) << shift) - 1});
}

#endif
