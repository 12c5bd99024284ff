/*
 * The front end's cursor over a pass's clusters. Transformed geometry is never kept: transforming
 * 64 vertices costs about as much as fetching them from another core's cache, so each stage does
 * it again, and memory does not grow with the scene.
 */
#ifndef GFX_FRONT_CLUSTER_H
#define GFX_FRONT_CLUSTER_H

#include <tessera/table.h>

#include "../plan.h"

/* A list of a cluster's triangles, with room for a whole vector after the last. */
#define TRIANGLE_SLOTS (TSR_MESHLET_TRIANGLES + 16)

/*
 * Vertices further out than this are clipped. Any two are then under 2^23 subpixels apart, which is
 * the bit budget of the edge functions.
 */
#define GUARD_BAND (16000.0f * SUBPIXELS)

/* The x of a vertex that is behind the near plane, outside the guard band, or not finite. */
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

/* Keeps a triangle's corners inside that table, whatever the mesh says. */
#define CORNER_MASK 0x3f3f3f

typedef struct cluster_cursor {
    const pass_plan *plan;

    /* Set by cluster_seek. Each range of cluster numbers excludes its end. */
    uint32_t number;
    uint32_t draw_first, draw_end, instance_first, instance_end;
    const tsr_draw *draw;
    const draw_plan *draw_plan;
    tsr_shader_traits traits;
    tsr_draw_state state;
    tsr_instance instance;
    bool has_normal_matrix;
    bool double_sided;
    float front_sign; /* Of a front face's area on the screen. */

    /* Set by cluster_list and cluster_transform. */
    const uint32_t *corners; /* Of each triangle, as in tsr_mesh.meshlet_triangles. */
    uint32_t triangle_count;
    float nearest; /* No fragment of the cluster is nearer. */
    uint32_t indices[TSR_MESHLET_VERTICES];
    tsr_vertex_batch vertices;
    screen_vertices screen;
} cluster_cursor;

#define cluster_begin TSR_PER_SIMD(tsr_cluster_begin)
#define cluster_seek TSR_PER_SIMD(tsr_cluster_seek)
#define cluster_prefetch TSR_PER_SIMD(tsr_cluster_prefetch)
#define cluster_list TSR_PER_SIMD(tsr_cluster_list)
#define cluster_narrow TSR_PER_SIMD(tsr_cluster_narrow)
#define cluster_transform TSR_PER_SIMD(tsr_cluster_transform)
#define cluster_list_lines TSR_PER_SIMD(tsr_cluster_list_lines)
#define cluster_widen_lines TSR_PER_SIMD(tsr_cluster_widen_lines)
#define cluster_clip TSR_PER_SIMD(tsr_cluster_clip)
#define cluster_write_planes TSR_PER_SIMD(tsr_cluster_write_planes)

void cluster_begin(cluster_cursor *cluster, const pass_plan *plan);
void cluster_seek(cluster_cursor *cluster, uint32_t number);

/* Starts to fetch another cluster's data, since no CPU foresees the order of a tile's. */
void cluster_prefetch(const cluster_cursor *cluster, uint32_t number, bool with_varyings);

/* Finds the cluster's vertices and triangles. */
void cluster_list(cluster_cursor *cluster);

/* Optional: leaves out vertices that these triangles do not use, where that is worth finding. */
void cluster_narrow(cluster_cursor *cluster, const uint32_t *corners, uint32_t count);

/* Runs the vertex shader, then projects and snaps. */
void cluster_transform(cluster_cursor *cluster, bool with_varyings);

/* lines.c: before and after the vertex shader, they make each line two triangles. */
void cluster_list_lines(cluster_cursor *cluster);
void cluster_widen_lines(cluster_cursor *cluster);

/* clip.c: cuts a triangle that has an unsafe vertex into a fan, and counts the fan's triangles. */
uint32_t cluster_clip(const cluster_cursor *cluster, uint32_t corners, screen_vertices *fan);

/*
 * planes.c: as tsr_pixel_batch describes. Both arrays have room for a vector past `count`. Returns
 * whether every triangle is flat: its corners have the same varyings, and so its planes are level.
 */
bool cluster_write_planes(const cluster_cursor *cluster, const uint32_t *corners, uint32_t count,
                          int32_t cell_x, int32_t cell_y, float *planes);

/* tables.c: the corners of triangles that have no list of their own. */
extern const uint32_t tsr_plain_corners[PLAIN_TRIANGLES], tsr_line_corners[2 * PLAIN_LINES],
    tsr_fan_corners[16];

static inline uint32_t corner_of(uint32_t corners, uint32_t which)
{
    return (corners >> (8 * which)) % TSR_MESHLET_VERTICES;
}

/* The vertex at a position in a plain mesh's index list. */
static inline uint32_t plain_vertex(const tsr_mesh *mesh, uint32_t position)
{
    return mesh->indices ? MIN(mesh->indices[position], mesh->vertex_count - 1) : position;
}

static inline float line_width_of(const tsr_draw *draw)
{
    return draw->line_width > 0 ? draw->line_width : 1.0f;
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
