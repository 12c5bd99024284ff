/*
 * Chooses which of a cluster's triangles the next transform is for. Meshlets, plain meshes and
 * lines are all brought to one form here, up to 64 vertices and a word of corners for each
 * triangle, so later stages need not tell them apart.
 */
#include "geometry.h"

#include <emmintrin.h>

#include "corners.h"
#include "instance.h"
#include "lines.h"

typedef struct corner_list {
    const uint32_t *corners;
    uint32_t count;
} corner_list;

static corner_list list_meshlet(cluster_cursor *cluster)
{
    const tsr_meshlet *meshlet = meshlet_of(cluster);
    cluster->vertices.indices = NULL;
    cluster->vertices.first = meshlet->first_vertex;
    cluster->vertices.end = MIN(meshlet->vertex_count, TSR_MESHLET_VERTICES);
    return (corner_list){cluster->state.mesh->meshlet_triangles + meshlet->first_triangle,
                         MIN(meshlet->triangle_count, TSR_MESHLET_TRIANGLES)};
}

/* A plain mesh's triangles share no vertices: finding the shared ones would cost more. */
static corner_list list_plain_triangles(cluster_cursor *cluster)
{
    const tsr_mesh *mesh = cluster->state.mesh;
    uint32_t first = (cluster->number - cluster->instance_first) * PLAIN_TRIANGLES;
    uint32_t count = MIN(index_count_of(mesh) / 3 - first, PLAIN_TRIANGLES);
    for (uint32_t i = 0; i < 3 * PLAIN_TRIANGLES; i++)
        cluster->indices[i] = i < 3 * count ? plain_vertex(mesh, 3 * first + i) : 0;
    cluster->vertices.indices = cluster->indices;
    cluster->vertices.end = 3 * count;
    return (corner_list){tsr_plain_corners, count};
}

/* Points the vertex batch at all the cluster's vertices, and returns all its triangles. */
static corner_list list_cluster(cluster_cursor *cluster)
{
    cluster->vertices.begin = cluster->span_count = 0;
    return cluster->state.mesh->meshlets ? list_meshlet(cluster) : list_plain_triangles(cluster);
}

/*
 * Leaves out vertices that the selection does not use. They lie in the order of first use, so a few
 * triangles use a short range of them. For many triangles, finding it costs more than it saves.
 */
static void trim_vertices(cluster_cursor *cluster)
{
    const uint32_t *corners = cluster->selected, count = cluster->selected_count;
    if (count > 256 / TSR_LANES)
        return;
    __m128i lowest = _mm_set1_epi8(-1), highest = _mm_setzero_si128();
    for (uint32_t i = 0; i < count; i++) {
        lowest = _mm_min_epu8(lowest, _mm_cvtsi32_si128((int32_t)corners[i]));
        highest = _mm_max_epu8(highest, _mm_cvtsi32_si128((int32_t)corners[i]));
    }
    uint32_t low = (uint32_t)_mm_cvtsi128_si32(lowest), high = (uint32_t)_mm_cvtsi128_si32(highest);
    low = MIN(MIN(corner_of(low, 0), corner_of(low, 1)), corner_of(low, 2));
    high = MAX(MAX(corner_of(high, 0), corner_of(high, 1)), corner_of(high, 2));
    cluster->vertices.begin = low / TSR_LANES * TSR_LANES;
    cluster->vertices.end = MIN(cluster->vertices.end, high + 1);
}

static void end_selection(cluster_cursor *cluster, uint32_t count)
{
    tsr_vi_store(cluster->selected + count, tsr_vi_splat(0));
    cluster->selected_count = count;
    trim_vertices(cluster);
}

void cluster_select_all(cluster_cursor *cluster)
{
    if (cluster->draw->primitive != TSR_PRIMITIVE_TRIANGLES) {
        lines_select_all(cluster);
        return;
    }
    const corner_list all = list_cluster(cluster);
    for (uint32_t i = 0; i < all.count; i += TSR_LANES)
        tsr_vi_store(cluster->selected + i, DOUBLE_CORNERS(tsr_vi_load(all.corners + i)));
    cluster->selected_count = all.count;
}

void cluster_select(cluster_cursor *cluster, const triangle_set *triangles, int32_t *keys)
{
    const int32_t first_key = first_key_of(cluster->number);
    if (cluster->draw->primitive != TSR_PRIMITIVE_TRIANGLES) {
        lines_gather(cluster, keys, set_list(*triangles, first_key, keys));
        return;
    }
    const corner_list all = list_cluster(cluster);
    uint32_t count = 0;

#if TSR_LANES >= 8 /* Narrower sets cannot pack chosen lanes quickly. */
    for (uint32_t first = 0; first < all.count; first += TSR_LANES) {
        uint32_t bits = (uint32_t)(triangles->words[first / 64] >> first % 64);
        tsr_store_selected((uint32_t *)keys + count, bits,
                           tsr_lane_numbers() + (first_key + (int32_t)first));
        count += tsr_store_selected(cluster->selected + count, bits,
                                    DOUBLE_CORNERS(tsr_vi_load(all.corners + first)));
    }
#else
    for (const uint32_t total = set_list(*triangles, first_key, keys); count < total; count++)
        cluster->selected[count] = DOUBLE_CORNERS(all.corners[triangle_of(keys[count])]);
#endif
    end_selection(cluster, count);
}

/* Where the three vertices of a triangle lie in the mesh. `part` counts an instance's clusters. */
TSR_INLINE void find_vertices(const tsr_mesh *mesh, uint32_t part, uint32_t triangle,
                              uint32_t vertices[3])
{
    if (!mesh->meshlets) {
        for (uint32_t i = 0; i < 3; i++)
            vertices[i] = plain_vertex(mesh, 3 * (part * PLAIN_TRIANGLES + triangle) + i);
        return;
    }
    const tsr_meshlet *meshlet = &mesh->meshlets[part];
    const uint32_t corners = mesh->meshlet_triangles[meshlet->first_triangle + triangle];
    const uint32_t first = meshlet->first_vertex;
    TSR_UNROLL
    for (uint32_t i = 0; i < 3; i++)
        vertices[i] = first + meshlet_corner_of(corners, i);
}

/* A selection has one facing, and the lanes of its lines are not divided among instances. */
bool cluster_can_gather(const cluster_cursor *cluster, uint32_t number)
{
    return is_of_instance(cluster, number) ||
           (is_of_draw(cluster, number) && cluster->draw->primitive == TSR_PRIMITIVE_TRIANGLES &&
            front_sign_of(cluster, instance_of(cluster, number)) == cluster->front_sign);
}

/* Returns how many triangles it has listed the vertices of. */
static uint32_t gather_vertices(cluster_cursor *cluster, const int32_t *keys, uint32_t most)
{
    const uint32_t clusters = cluster->draw_plan->clusters_per_instance;
    uint32_t count = 0, spans = 0, first = cluster->instance_first;
    for (; count < most; count++) {
        const uint32_t number = cluster_of(keys[count]);
        if (number - first >= clusters) {
            if (!cluster_can_gather(cluster, number))
                break;
            cluster->spans[spans++] = (instance_span){first, 3 * count};
            first = first_cluster_of(cluster, instance_of(cluster, number));
        }
        find_vertices(cluster->state.mesh, number - first, triangle_of(keys[count]),
                      cluster->indices + (size_t)3 * count);
    }
    cluster->spans[spans] = (instance_span){first, 3 * count};
    cluster->span_count = spans ? spans + 1 : 0;
    return count;
}

void cluster_gather(cluster_cursor *cluster, const int32_t *keys, uint32_t most)
{
    most = MIN(most, GATHERED_TRIANGLES);
    if (cluster->draw->primitive != TSR_PRIMITIVE_TRIANGLES) {
        uint32_t count = 1;
        while (count < most && cluster_can_gather(cluster, cluster_of(keys[count])))
            count++;
        lines_gather(cluster, keys, count);
        return;
    }

    /* Spare lanes run the shader too, so they get a real vertex. */
    for (size_t i = 0; i < TSR_MESHLET_VERTICES; i += TSR_LANES)
        tsr_vi_store(cluster->indices + i, tsr_vi_splat(0));
    const uint32_t count = gather_vertices(cluster, keys, most);
    cluster->vertices.indices = cluster->indices;
    cluster->vertices.begin = 0;
    cluster->vertices.end = 3 * count;
    FOR_EACH_VECTOR(i)
        tsr_vi_store(cluster->selected + i, DOUBLE_CORNERS(tsr_vi_load(tsr_plain_corners + i)));
    tsr_vi_store(cluster->selected + count, tsr_vi_splat(0));
    cluster->selected_count = count;
}

void cluster_select_keys(cluster_cursor *cluster, const int32_t *keys, uint32_t most)
{
    const uint32_t number = cluster->number;
    uint32_t count = 1;
    while (count <= SPARSE_TRIANGLES && count < most && cluster_of(keys[count]) == number)
        count++;
    if (count <= SPARSE_TRIANGLES || cluster->draw->primitive != TSR_PRIMITIVE_TRIANGLES) {
        cluster_gather(cluster, keys, most);
        return;
    }
    const uint32_t *corners = list_cluster(cluster).corners;
    for (count = 0; count < most && cluster_of(keys[count]) == number; count++)
        cluster->selected[count] = DOUBLE_CORNERS(corners[triangle_of(keys[count])]);
    end_selection(cluster, count);
}
