/*
 * Lines, wireframes and points. The vertex shader runs on a line's ends, a and b, and each end is
 * then pushed apart on the screen into two corners of a rectangle. A point is pushed into a square.
 *
 * A vector holds the same corner of several lines. So the batch is four groups of vertices: the
 * lines' a, their b, their a again and their b again.
 */
#include "lines.h"

#include <tessera/vmath.h>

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

/* The mesh's vertex at end 0 or 1 of a line of the cursor's instance. */
TSR_INLINE uint32_t end_of_line(const cluster_cursor *cluster, int32_t key, uint32_t end)
{
    const tsr_mesh *mesh = cluster->state.mesh;
    const uint32_t part = cluster_of(key) - cluster->instance_first, line = triangle_of(key);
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

static uint32_t group_size(const cluster_cursor *cluster)
{
    return divide_up(cluster->selected_count, TSR_LANES) * TSR_LANES;
}

void lines_gather(cluster_cursor *cluster, const int32_t *keys, uint32_t count)
{
    cluster->selected_count = count;
    const uint32_t group = group_size(cluster);
    const bool has_ends = cluster->draw->primitive != TSR_PRIMITIVE_POINTS;
    for (uint32_t i = 0; i < group; i++) { /* Spare lanes repeat the last line. */
        const int32_t key = keys[MIN(i, count - 1)];
        cluster->indices[i] = end_of_line(cluster, key, 0);
        if (has_ends)
            cluster->indices[group + i] = end_of_line(cluster, key, 1);
    }
    cluster->vertices.indices = cluster->indices;
    cluster->vertices.begin = cluster->span_count = 0;
    cluster->vertices.end = has_ends ? 2 * group : group;

    /* Round the outline: a, a again, b, and b again. */
    const int32_t first_line = (int32_t)(2 * group << 8 | group << 16 | 3 * group << 24);
    for (uint32_t i = 0; i < group; i += TSR_LANES)
        tsr_vi_store(cluster->selected + i,
                     ((tsr_lane_numbers() + (int32_t)i) * 0x01010101 + first_line) << 1);
    tsr_vi_store(cluster->selected + count, tsr_vi_splat(0));
}

void lines_select_all(cluster_cursor *cluster)
{
    int32_t keys[PLAIN_LINES];
    FOR_EACH_VECTOR(i)
        tsr_vi_store(keys + i, tsr_lane_numbers() + (first_key_of(cluster->number) + (int32_t)i));
    lines_gather(cluster, keys, lines_in(cluster, cluster->number - cluster->instance_first));
}

static void move_toward(float *value, float other, double share)
{
    *value = (float)(*value * (1 - share) + other * share);
}

/* Behind the eye a rectangle's sides would cross, so a line is cut before it is widened. */
static void cut_at_near_plane(tsr_vertex_batch *vertices, uint32_t end, uint32_t other,
                              uint32_t varyings)
{
    float *z = vertices->clip[2];
    const float *w = vertices->clip[3];
    const double outside = (double)z[end] + w[end], inside = (double)z[other] + w[other];
    if (!(outside < 0 && inside > 0))
        return;
    const double share = outside / (outside - inside);
    for (uint32_t i = 0; i < 4; i++)
        move_toward(&vertices->clip[i][end], vertices->clip[i][other], share);
    for (uint32_t i = 0; i < varyings; i++) {
        float *table = vertices->varyings[i / 4];
        move_toward(&table[tsr_table_index(end, i % 4)], table[tsr_table_index(other, i % 4)],
                    share);
    }
    z[end] = -w[end];
}

TSR_INLINE tsr_vf4 load_clip(const tsr_vertex_batch *vertices, uint32_t first)
{
    return (tsr_vf4){tsr_vf_load(&vertices->clip[0][first]), tsr_vf_load(&vertices->clip[1][first]),
                     tsr_vf_load(&vertices->clip[2][first]),
                     tsr_vf_load(&vertices->clip[3][first])};
}

TSR_INLINE void store_pushed(tsr_vertex_batch *vertices, uint32_t first, tsr_vf4 clip, tsr_vf by_x,
                             tsr_vf by_y)
{
    tsr_vf_store(&vertices->clip[0][first], clip.x + by_x);
    tsr_vf_store(&vertices->clip[1][first], clip.y + by_y);
    tsr_vf_store(&vertices->clip[2][first], clip.z);
    tsr_vf_store(&vertices->clip[3][first], clip.w);
}

TSR_INLINE void copy_varyings(tsr_vertex_batch *vertices, uint32_t to, uint32_t from,
                              uint32_t varyings)
{
    for (uint32_t v = 0; v < varyings; v += 4)
        tsr_table_copy(vertices->varyings[v / 4], to, from);
}

/* A push of 1 on either axis moves a corner by half the width. */
typedef struct line_widener {
    uint32_t group, varyings;
    float push_x, push_y;
} line_widener;

/* The corners are those of a line that runs to the right. */
TSR_INLINE void widen_points(tsr_vertex_batch *vertices, line_widener how, uint32_t first)
{
    const tsr_vf4 middle = load_clip(vertices, first);
    const tsr_vf x = how.push_x * middle.w, y = how.push_y * middle.w;
    store_pushed(vertices, first, middle, -x, -y);
    store_pushed(vertices, first + how.group, middle, x, y);
    store_pushed(vertices, first + 2 * how.group, middle, -x, y);
    store_pushed(vertices, first + 3 * how.group, middle, x, -y);
    copy_varyings(vertices, first + how.group, first, how.varyings);
}

TSR_INLINE void widen_lines(cluster_cursor *cluster, line_widener how, uint32_t first)
{
    tsr_vertex_batch *vertices = &cluster->vertices;
    tsr_vf4 a = load_clip(vertices, first), b = load_clip(vertices, first + how.group);
    for (uint32_t cut = tsr_mask_bits(tsr_vf_less(a.z, -a.w) | tsr_vf_less(b.z, -b.w)); cut;
         cut &= cut - 1) {
        const uint32_t line = first + (uint32_t)__builtin_ctz(cut);
        cut_at_near_plane(vertices, line, line + how.group, how.varyings);
        cut_at_near_plane(vertices, line + how.group, line, how.varyings);
        a = load_clip(vertices, first);
        b = load_clip(vertices, first + how.group);
    }

    tsr_vf dx = (b.x * a.w - a.x * b.w) * cluster->plan->scale_x;
    tsr_vf dy = (b.y * a.w - a.y * b.w) * cluster->plan->scale_y;
    const tsr_vf longer = tsr_vf_max(tsr_vf_abs(dx), tsr_vf_abs(dy));
    dx /= longer; /* Or their squares might overflow. */
    dy /= longer;
    if (cluster->pipeline->upright_lines) {
        const tsr_vm is_level = tsr_vf_less_equal(dy * dy, dx * dx);
        dx = tsr_vf_select(is_level, dx, tsr_vf_splat(0));
        dy = tsr_vf_select(is_level, tsr_vf_splat(0), dy);
    }
    const tsr_vf length = tsr_vf_sqrt(dx * dx + dy * dy);
    const tsr_vf x = dy * how.push_x, y = dx * how.push_y, at_a = a.w / length, at_b = b.w / length;
    store_pushed(vertices, first, a, x * at_a, -y * at_a);
    store_pushed(vertices, first + how.group, b, -x * at_b, y * at_b);
    store_pushed(vertices, first + 2 * how.group, a, -x * at_a, y * at_a);
    store_pushed(vertices, first + 3 * how.group, b, x * at_b, -y * at_b);
}

uint32_t lines_widen(cluster_cursor *cluster, uint32_t varyings)
{
    const float half_width = line_thickness_of(cluster->draw) * (SUBPIXELS / 2.0f);
    const line_widener how = {group_size(cluster), varyings, half_width / cluster->plan->scale_x,
                              half_width / cluster->plan->scale_y};
    for (uint32_t first = 0; first < how.group; first += TSR_LANES) {
        if (cluster->draw->primitive == TSR_PRIMITIVE_POINTS)
            widen_points(&cluster->vertices, how, first);
        else
            widen_lines(cluster, how, first);
        /* No plane reads the fourth corner's. */
        copy_varyings(&cluster->vertices, first + 2 * how.group, first, varyings);
    }
    return 4 * how.group;
}
