/*
 * The geometry stage. In: a cluster's number. Out: its triangles, transformed, clipped and snapped
 * to subpixels, and the plane equations that interpolate their varyings. A caller seeks to a
 * cluster, selects some of its triangles, and transforms them.
 *
 * The results are not kept from one cluster to the next. Transforming 64 vertices costs about as
 * much as fetching them from another core's cache, so each later stage asks again for those that it
 * needs, and memory does not grow with the scene.
 */
#ifndef GFX_GEOMETRY_GEOMETRY_H
#define GFX_GEOMETRY_GEOMETRY_H

#include "cluster.h"
#include "triangle_set.h"

/* Up to this many of a cluster's triangles are quicker gathered than loaded with their neighbours.
 */
#define SPARSE_TRIANGLES 5

#define MOST_CORNERS 4

/*
 * Triangles on the screen. triangles.h loads them into vectors. A line or a point is a triangle
 * with a fourth corner, which completes a parallelogram. Only coverage looks at that corner.
 */
typedef struct screen_triangles {
    const screen_vertices *vertices;
    const uint32_t *corners; /* With room for a vector after the last. */
    uint32_t count;
    uint32_t corner_count;
    float shown_sign;
    bool double_sided;
    bool are_pieces; /* Of one clipped triangle. */
} screen_triangles;

void cluster_begin_pass(cluster_cursor *cluster, const pass_plan *plan)
    PER_SIMD(cluster_begin_pass);
void cluster_seek(cluster_cursor *cluster, uint32_t number) PER_SIMD(cluster_seek);

/* Starts to fetch another cluster's data, since no CPU foresees the order of a tile's. */
void cluster_prefetch(const cluster_cursor *cluster, uint32_t number, bool with_varyings)
    PER_SIMD(cluster_prefetch);

/* The same for its transform, which is needed sooner. */
void cluster_prefetch_instance(const cluster_cursor *cluster, uint32_t number)
    PER_SIMD(cluster_prefetch_instance);

void cluster_select_all(cluster_cursor *cluster) PER_SIMD(cluster_select_all);

/* Also lists their keys, in an array that has room for a vector after the last. */
void cluster_select(cluster_cursor *cluster, const triangle_set *triangles, int32_t *keys)
    PER_SIMD(cluster_select);

/*
 * Selects some leading triangles of `keys`, in their order: at least one, and at most `most`. The
 * first is of the cursor's cluster. Where a cluster has only a few, it goes on into others,
 * even of other instances, so that vectors stay full. NO_KEY ends the list too.
 */
void cluster_select_keys(cluster_cursor *cluster, const int32_t *keys, uint32_t most)
    PER_SIMD(cluster_select_keys);

/* The same, but it takes all that cluster_can_gather allows, up to GATHERED_TRIANGLES. */
void cluster_gather(cluster_cursor *cluster, const int32_t *keys, uint32_t most)
    PER_SIMD(cluster_gather);

/* Whether a cluster's triangles can be in one selection with those of the cursor's. */
bool cluster_can_gather(const cluster_cursor *cluster, uint32_t number)
    PER_SIMD(cluster_can_gather);

static inline bool is_of_draw(const cluster_cursor *cluster, uint32_t number)
{
    return number >= cluster->draw_first && number < cluster->draw_end;
}

static inline bool is_of_instance(const cluster_cursor *cluster, uint32_t number)
{
    return number >= cluster->instance_first && number < cluster->instance_end;
}

/* Statistics count a line or a point as two. */
static inline uint32_t counted_triangles(const cluster_cursor *cluster)
{
    return cluster->corner_count - 2;
}

/* Runs the vertex shader for the selected triangles, then projects and snaps. The cursor is left at
 * the instance of the last. */
void cluster_transform(cluster_cursor *cluster, bool with_varyings) PER_SIMD(cluster_transform);

/* The selected triangles. Those with an unsafe vertex have to go through cluster_clip. */
static inline screen_triangles cluster_triangles(const cluster_cursor *cluster)
{
    return (screen_triangles){&cluster->screen,
                              cluster->selected,
                              cluster->selected_count,
                              cluster->corner_count,
                              cluster->shown_sign,
                              cluster->double_sided,
                              false};
}

/* Cuts one selected triangle into a fan of pieces, which last until the next call. */
screen_triangles cluster_clip(cluster_cursor *cluster, uint32_t triangle) PER_SIMD(cluster_clip);

/*
 * Writes the planes of `count` selected triangles from number `first`, as tsr_pixel_batch has them.
 * `planes` has room for a vector of triangles more. Returns whether all of them are flat: their
 * corners have the same varyings.
 */
bool cluster_write_planes(const cluster_cursor *cluster, uint32_t first, uint32_t count,
                          int32_t cell_x, int32_t cell_y, float *planes)
    PER_SIMD(cluster_write_planes);

#endif
