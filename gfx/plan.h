/*
 * A pass, checked and laid out for the tasks, which only read it.
 *
 * Geometry is handled in clusters: a meshlet, or a short run of a plain mesh. Clusters are numbered
 * through the pass by draw, then instance. A triangle's key is its cluster's number followed by its
 * place in the cluster. So keys are in submission order, and a key is enough to rebuild a triangle.
 */
#ifndef GFX_PLAN_H
#define GFX_PLAN_H

#include <tessera/program.h>

#include "base.h"

#define KEY_TRIANGLE_BITS 7
#define MAX_CLUSTERS (1U << 24) /* Keys fit 31 bits, so that vectors can compare them. */

#define NO_KEY (-1)

/* The most that fits the 64 vertices of a cluster that is not a meshlet. */
#define PLAIN_TRIANGLES 16
#define PLAIN_LINES 16
#define WIREFRAME_TRIANGLES 5
#define WIREFRAME_CLUSTERS_PER_MESHLET 26

/* Screen positions are whole subpixels, and pixel (x, y) has its centre at 256 x, 256 y. */
#define SUBPIXEL_BITS 8
#define SUBPIXELS 256

#define MAX_SAMPLES 4

/* Pixels or tiles, both ends included. */
typedef struct box {
    int32_t left, top, right, bottom;
} box;

typedef struct draw_plan {
    uint32_t first_cluster, clusters_per_instance;
    const tsr_program *program;
} draw_plan;

typedef struct pass_plan {
    const tsr_frame *frame;
    const tsr_pass *pass;
    uint32_t index;

    draw_plan *draws; /* And one more, whose first cluster is `cluster_count`. */
    uint32_t cluster_count;
    uint64_t triangle_count;
    bool has_queries;

    box pixels; /* Inside the target, the viewport and the scissor. */
    box tiles;  /* That hold those pixels. */
    int32_t tile_shift;

    /* From x / w and y / w to subpixels. */
    float scale_x, scale_y, offset_x, offset_y;

    uint32_t samples;
    int32_t sample_x[MAX_SAMPLES], sample_y[MAX_SAMPLES]; /* Subpixels from the centre. */
    int32_t sample_reach;                                 /* The largest of those. */
} pass_plan;

/* Checks pass number `index` and fills in `plan`, whose `draws` must have room for the limit. */
tsr_status tsr_plan_pass(pass_plan *plan, const tsr_frame *frame, uint32_t index,
                         const tsr_limits *limits, tsr_simd simd);

/* The draw's material, or the default one. */
const tsr_material *tsr_material_of(const tsr_draw *draw);

static inline uint32_t cluster_of(int32_t key)
{
    return (uint32_t)key >> KEY_TRIANGLE_BITS;
}

static inline uint32_t index_count_of(const tsr_mesh *mesh)
{
    return mesh->indices || mesh->meshlets ? mesh->index_count : mesh->vertex_count;
}

static inline bool is_blended(const tsr_material *material)
{
    return material->alpha_mode >= TSR_ALPHA_BLEND;
}

static inline int32_t box_width(box area)
{
    return area.right - area.left + 1;
}

static inline int32_t box_height(box area)
{
    return area.bottom - area.top + 1;
}

static inline uint32_t box_area(box area)
{
    return (uint32_t)(box_width(area) * box_height(area));
}

static inline box box_intersect(box a, box b)
{
    return (box){MAX(a.left, b.left), MAX(a.top, b.top), MIN(a.right, b.right),
                 MIN(a.bottom, b.bottom)};
}

static inline box box_shift_right(box area, int32_t bits)
{
    return (box){area.left >> bits, area.top >> bits, area.right >> bits, area.bottom >> bits};
}

/* The pass's pixels that lie in the squares of a grid whose side is 2^shift. */
static inline box pixels_of(const pass_plan *plan, box squares, int32_t shift)
{
    return box_intersect(plan->pixels, (box){squares.left << shift, squares.top << shift,
                                             ((squares.right + 1) << shift) - 1,
                                             ((squares.bottom + 1) << shift) - 1});
}

static inline uint64_t read_clock(const tsr_frame *frame)
{
    return frame->clock ? frame->clock(frame->context) : 0;
}

#define NO_PIXELS ((box){0, 0, -1, -1})

static inline void trace(const pass_plan *plan, tsr_event event, box pixels)
{
    if (!plan->frame->trace)
        return;
    event.pass = plan->index;
    event.area = (tsr_rect){pixels.left, pixels.top, box_width(pixels), box_height(pixels)};
    plan->frame->trace(plan->frame->context, &event);
}

#endif
