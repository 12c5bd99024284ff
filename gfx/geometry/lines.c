/*
 * Lines and wireframes. A line from a to b is listed as four vertices, a a b b, which are pushed
 * apart on the screen into a rectangle. From there on it is two ordinary triangles, so there is no
 * second rasterizer.
 */
#include "lines.h"

#include "corners.h"

static uint32_t add_line(cluster_cursor *cluster, uint32_t lines, uint32_t a, uint32_t b)
{
    uint32_t *indices = &cluster->indices[(size_t)4 * lines];
    indices[0] = indices[1] = a;
    indices[2] = indices[3] = b;
    return lines + 1;
}

static uint32_t list_plain_lines(cluster_cursor *cluster, uint32_t part)
{
    const tsr_mesh *mesh = cluster->state.mesh;
    uint32_t end = MIN(index_count_of(mesh) / 2, (part + 1) * PLAIN_LINES);
    uint32_t lines = 0;
    for (uint32_t i = part * PLAIN_LINES; i < end; i++)
        lines = add_line(cluster, lines, plain_vertex(mesh, 2 * i), plain_vertex(mesh, 2 * i + 1));
    return lines;
}

static uint32_t list_edges(cluster_cursor *cluster, uint32_t part)
{
    const tsr_mesh *mesh = cluster->state.mesh;
    const tsr_meshlet *meshlet = mesh->meshlets ? meshlet_of(cluster) : NULL;
    if (meshlet)
        part %= WIREFRAME_CLUSTERS_PER_MESHLET;
    uint32_t count = meshlet ? meshlet->triangle_count : index_count_of(mesh) / 3;
    uint32_t end = MIN(count, (part + 1) * WIREFRAME_TRIANGLES);

    uint32_t lines = 0;
    for (uint32_t i = part * WIREFRAME_TRIANGLES; i < end; i++) {
        uint32_t v[3];
        for (uint32_t k = 0; k < 3; k++)
            v[k] = meshlet ? meshlet->first_vertex +
                                 corner_of(mesh->meshlet_triangles[meshlet->first_triangle + i], k)
                           : plain_vertex(mesh, 3 * i + k);
        for (uint32_t k = 0; k < 3; k++)
            lines = add_line(cluster, lines, v[k], v[(k + 1) % 3]);
    }
    return lines;
}

uint32_t lines_list_vertices(cluster_cursor *cluster)
{
    zero_bytes(cluster->indices, sizeof cluster->indices);
    uint32_t part = cluster->number - cluster->instance_first;
    uint32_t lines = cluster->draw->primitive == TSR_PRIMITIVE_LINES
                         ? list_plain_lines(cluster, part)
                         : list_edges(cluster, part);
    cluster->vertices.indices = cluster->indices;
    cluster->vertices.end = 4 * lines;
    return lines;
}

/* An end is two vertices, whose values are `stride` floats apart. */
static void move_end(float *end, size_t stride, float other, double share)
{
    end[0] = end[stride] = (float)(end[0] * (1 - share) + other * share);
}

/* Behind the eye a rectangle's sides would cross, so a line is cut before it is widened. */
static void cut_at_near_plane(cluster_cursor *cluster, uint32_t end, uint32_t other)
{
    tsr_vertex_batch *vertices = &cluster->vertices;
    float *z = vertices->clip[2];
    const float *w = vertices->clip[3];
    const double outside = (double)z[end] + w[end], inside = (double)z[other] + w[other];
    if (!(outside < 0 && inside > 0))
        return;
    const double share = outside / (outside - inside);
    for (uint32_t i = 0; i < 4; i++)
        move_end(&vertices->clip[i][end], 1, vertices->clip[i][other], share);
    for (uint32_t i = 0; i < cluster->traits.varyings; i++) {
        float *table = vertices->varyings[i / 4];
        move_end(&table[tsr_table_index(end, i % 4)], tsr_table_index(1, 0),
                 table[tsr_table_index(other, i % 4)], share);
    }
    z[end] = z[end + 1] = -w[end];
}

void lines_widen(cluster_cursor *cluster)
{
    float *x = cluster->vertices.clip[0];
    float *y = cluster->vertices.clip[1];
    const float *w = cluster->vertices.clip[3];
    const pass_plan *plan = cluster->plan;
    float half_width = line_thickness_of(cluster->draw) * (SUBPIXELS / 2.0f);

    for (uint32_t a = 0, b = 2; a < cluster->vertices.end; a += 4, b += 4) {
        cut_at_near_plane(cluster, a, b);
        cut_at_near_plane(cluster, b, a);
        float dx = (x[b] * w[a] - x[a] * w[b]) * plan->scale_x;
        float dy = (y[b] * w[a] - y[a] * w[b]) * plan->scale_y;
        float longer = MAX(__builtin_fabsf(dx), __builtin_fabsf(dy)); /* Or squares may overflow. */
        tsr_vec3 along = tsr_vec3_normalize((tsr_vec3){dx / longer, dy / longer, 0});
        for (uint32_t i = a; i < a + 4; i++) {
            float push = (i % 2 ? half_width : -half_width) * w[i];
            x[i] -= along.y * push / plan->scale_x;
            y[i] += along.x * push / plan->scale_y;
        }
    }
}
