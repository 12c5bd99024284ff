/*
 * Lines, wireframes and points. A line from a to b is listed as four vertices, a a b b, which are
 * pushed apart on the screen into a rectangle. From there on it is two ordinary triangles, so there
 * is no second rasterizer. A point is a a a a, pushed into a square.
 */
#include "lines.h"

#include <emmintrin.h>

#include "corners.h"

/* `part` counts the clusters of an instance. */
static uint32_t lines_in(const cluster_cursor *cluster, uint32_t part)
{
    const tsr_mesh *mesh = cluster->state.mesh;
    if (is_stroke(cluster->draw->primitive))
        return MIN(stroke_count_of(mesh, cluster->draw->primitive) - part * PLAIN_LINES,
                   PLAIN_LINES);
    uint32_t triangles = index_count_of(mesh) / 3;
    if (mesh->meshlets) {
        triangles = mesh->meshlets[part / WIREFRAME_CLUSTERS_PER_MESHLET].triangle_count;
        part %= WIREFRAME_CLUSTERS_PER_MESHLET;
    }
    const uint32_t first = MIN(part * WIREFRAME_TRIANGLES, triangles);
    return 3 * MIN(triangles - first, WIREFRAME_TRIANGLES);
}

/* The mesh's vertex at end 0 or 1 of one of a cluster's lines. */
TSR_INLINE uint32_t end_of_line(const cluster_cursor *cluster, uint32_t part, uint32_t line,
                                uint32_t end)
{
    const tsr_mesh *mesh = cluster->state.mesh;
    if (cluster->draw->primitive == TSR_PRIMITIVE_LINES)
        return plain_vertex(mesh, 2 * (part * PLAIN_LINES + line) + end);
    if (cluster->draw->primitive == TSR_PRIMITIVE_POINTS)
        return plain_vertex(mesh, part * PLAIN_LINES + line);
    const uint32_t corner = (line + end) % 3;
    if (!mesh->meshlets)
        return plain_vertex(mesh, 3 * (part * WIREFRAME_TRIANGLES + line / 3) + corner);
    const tsr_meshlet *meshlet = &mesh->meshlets[part / WIREFRAME_CLUSTERS_PER_MESHLET];
    const uint32_t triangle =
        part % WIREFRAME_CLUSTERS_PER_MESHLET * WIREFRAME_TRIANGLES + line / 3;
    return meshlet->first_vertex +
           meshlet_corner_of(mesh->meshlet_triangles[meshlet->first_triangle + triangle], corner);
}

static void add_line(cluster_cursor *cluster, uint32_t part, uint32_t line)
{
    uint32_t *indices = cluster->indices + cluster->vertices.end;
    indices[0] = indices[1] = end_of_line(cluster, part, line, 0);
    indices[2] = indices[3] = end_of_line(cluster, part, line, 1);
    cluster->vertices.end += 4;
}

uint32_t lines_list_vertices(cluster_cursor *cluster)
{
    const uint32_t part = cluster->number - cluster->instance_first;
    const uint32_t count = lines_in(cluster, part);
    zero_bytes(cluster->indices, sizeof cluster->indices);
    cluster->vertices.indices = cluster->indices;
    cluster->vertices.end = 0;
    for (uint32_t line = 0; line < count; line++)
        add_line(cluster, part, line);
    return count;
}

void lines_gather(cluster_cursor *cluster, const int32_t *keys, uint32_t count)
{
    cluster->vertices.end = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (i == 0 || keys[i] / 2 != keys[i - 1] / 2) /* A line's halves share its vertices. */
            add_line(cluster, cluster_of(keys[i]) - cluster->instance_first,
                     triangle_of(keys[i]) / 2);
        cluster->selected[i] =
            DOUBLE_CORNERS(tsr_line_corners[cluster->vertices.end / 2 - 2 + (uint32_t)keys[i] % 2]);
    }
}

/* An end is two vertices, whose values are `stride` floats apart. */
static void move_end(float *end, size_t stride, float other, double share)
{
    end[0] = end[stride] = (float)(end[0] * (1 - share) + other * share);
}

/* Behind the eye a rectangle's sides would cross, so a line is cut before it is widened. */
static void cut_at_near_plane(cluster_cursor *cluster, uint32_t end, uint32_t other,
                              uint32_t varyings)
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
    for (uint32_t i = 0; i < varyings; i++) {
        float *table = vertices->varyings[i / 4];
        move_end(&table[tsr_table_index(end, i % 4)], tsr_table_index(1, 0),
                 table[tsr_table_index(other, i % 4)], share);
    }
    z[end] = z[end + 1] = -w[end];
}

/* Swaps the two ends of a line. */
TSR_INLINE __m128 other_end(__m128 values)
{
    return _mm_shuffle_ps(values, values, 0x4e);
}

/* The corners are those of a line that runs to the right. */
static void widen_points(tsr_vertex_batch *vertices, __m128 push_x, __m128 push_y)
{
    for (uint32_t a = vertices->begin; a < vertices->end; a += 4) {
        const __m128 w = _mm_loadu_ps(&vertices->clip[3][a]);
        _mm_storeu_ps(&vertices->clip[0][a], _mm_loadu_ps(&vertices->clip[0][a]) + push_x * w);
        _mm_storeu_ps(&vertices->clip[1][a], _mm_loadu_ps(&vertices->clip[1][a]) + push_y * w);
    }
}

/* A line's four vertices are one SSE vector, which every x86-64 CPU has. */
void lines_widen(cluster_cursor *cluster, uint32_t varyings)
{
    tsr_vertex_batch *vertices = &cluster->vertices;
    const float scale_x = cluster->plan->scale_x, scale_y = cluster->plan->scale_y;
    const float half_width = line_thickness_of(cluster->draw) * (SUBPIXELS / 2.0f);

    if (cluster->draw->primitive == TSR_PRIMITIVE_POINTS) {
        widen_points(vertices, (__m128){-1, -1, 1, 1} * (half_width / scale_x),
                     (__m128){-1, 1, -1, 1} * (half_width / scale_y));
        return;
    }

    /* Each end looks toward the other, so its left and right are the other's right and left. */
    const __m128 side = (__m128){-1, 1, 1, -1} * half_width;
    const __m128 push_x = side / scale_x, push_y = side / scale_y;

    for (uint32_t a = vertices->begin; a < vertices->end; a += 4) {
        const __m128 z = _mm_loadu_ps(&vertices->clip[2][a]);
        if (_mm_movemask_ps(_mm_cmplt_ps(z, -_mm_loadu_ps(&vertices->clip[3][a])))) {
            cut_at_near_plane(cluster, a, a + 2, varyings);
            cut_at_near_plane(cluster, a + 2, a, varyings);
        }
        const __m128 x = _mm_loadu_ps(&vertices->clip[0][a]),
                     y = _mm_loadu_ps(&vertices->clip[1][a]),
                     w = _mm_loadu_ps(&vertices->clip[3][a]);
        __m128 dx = (other_end(x) * w - x * other_end(w)) * scale_x;
        __m128 dy = (other_end(y) * w - y * other_end(w)) * scale_y;
        const __m128 longer = _mm_max_ps(_mm_max_ps(dx, -dx), _mm_max_ps(dy, -dy));
        dx /= longer; /* Or their squares might overflow. */
        dy /= longer;
        if (cluster->pipeline->upright_lines) {
            const __m128 is_level = _mm_cmpge_ps(dx * dx, dy * dy);
            dx = _mm_and_ps(is_level, dx);
            dy = _mm_andnot_ps(is_level, dy);
        }
        const __m128 per_length = w / _mm_sqrt_ps(dx * dx + dy * dy);
        _mm_storeu_ps(&vertices->clip[0][a], x - dy * push_x * per_length);
        _mm_storeu_ps(&vertices->clip[1][a], y + dx * push_y * per_length);
    }
}
