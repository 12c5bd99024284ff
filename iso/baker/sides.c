#include "sides.h"

#include <meshoptimizer.h>

/* Every triangle's corners, from where the first instance stands. Adding 0 turns -0 into 0. */
static GArray *gather_corners(const scene *model)
{
    GArray *corners = g_array_new(false, false, sizeof(tsr_vec3));
    double origin[3] = {0};
    for (guint i = 0; i < model->meshes->len; i++) {
        const scene_mesh *mesh = model->meshes->pdata[i];
        const float(*positions)[3] = mesh->attributes[TSR_TSM_POSITIONS];
        for (guint k = 0; k < mesh->instances->len; k++) {
            matrix place = rig_at_rest(&model->rig, g_array_index(mesh->instances, anchor, k));
            size_t count = 3 * (size_t)mesh->triangle_count;
            bool mirrored = matrix_mirrors(&place);
            for (size_t n = 0; n < count; n++) {
                size_t corner = mirrored ? count - 1 - n : n;
                double p[3];
                matrix_point(&place, positions[MIN(mesh->indices[corner], mesh->vertex_count - 1)],
                             p);
                if (corners->len == 0)
                    memcpy(origin, place.m + 12, sizeof origin);
                tsr_vec3 own = {p[0] - origin[0] + 0.0, p[1] - origin[1] + 0.0,
                                p[2] - origin[2] + 0.0};
                g_array_append_val(corners, own);
            }
        }
    }
    return corners;
}

/* SplitMix64's finaliser. */
static uint64_t scramble(uint64_t x)
{
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return x ^ x >> 31;
}

/* In a closed surface each edge is walked as often one way as the other, so their hashes cancel. */
static bool is_closed(const uint32_t *places, size_t count)
{
    uint64_t balance = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t from = places[i], to = places[i % 3 == 2 ? i - 2 : i + 1];
        balance += scramble(from << 32 | to) - scramble(to << 32 | from);
    }
    return balance == 0;
}

static uint32_t shell_of(uint32_t *parents, uint32_t place)
{
    while (parents[place] != place)
        place = parents[place] = parents[parents[place]];
    return place;
}

/* Each connected shell has to hold a positive volume. */
static bool faces_outward(const tsr_vec3 *corners, const uint32_t *places, size_t count,
                          size_t place_count)
{
    g_autofree uint32_t *parents = g_new0(uint32_t, place_count);
    g_autofree double *volumes = g_new0(double, place_count);
    g_autofree tsr_vec3 *apexes = g_new0(tsr_vec3, place_count);
    for (size_t i = 0; i < count; i++) {
        parents[places[i]] = places[i];
        apexes[places[i]] = corners[i];
    }
    for (size_t i = 0; i < count; i++)
        parents[shell_of(parents, places[i])] = shell_of(parents, places[i - i % 3]);

    for (size_t i = 0; i < count; i += 3) {
        uint32_t shell = shell_of(parents, places[i]);
        double p[3][3];
        for (int k = 0; k < 3; k++) {
            p[k][0] = (double)corners[i + k].x - apexes[shell].x;
            p[k][1] = (double)corners[i + k].y - apexes[shell].y;
            p[k][2] = (double)corners[i + k].z - apexes[shell].z;
        }
        for (int k = 0; k < 3; k++)
            volumes[shell] += p[0][k] * (p[1][(k + 1) % 3] * p[2][(k + 2) % 3] -
                                         p[1][(k + 2) % 3] * p[2][(k + 1) % 3]);
    }
    for (size_t shell = 0; shell < place_count; shell++) {
        if (!(volumes[shell] >= 0))
            return false;
    }
    return true;
}

static bool is_solid(const scene *model)
{
    if (model->drawn_triangle_count > 2 * (uint64_t)BAKE_MAX_TRIANGLES)
        return false;
    g_autoptr(GArray) corners = gather_corners(model);
    if (corners->len == 0)
        return true;
    g_autofree uint32_t *places = g_new0(uint32_t, corners->len);
    size_t place_count = meshopt_generateVertexRemap(places, NULL, corners->len, corners->data,
                                                     corners->len, sizeof(tsr_vec3));
    return is_closed(places, corners->len) &&
           faces_outward((const tsr_vec3 *)corners->data, places, corners->len, place_count);
}

void sides_choose(scene *model, bake_sides asked)
{
    if (asked == BAKE_SIDES_FROM_FILE && (!model->states_no_sides || is_solid(model)))
        return;
    for (guint i = 0; i < model->materials->len; i++)
        ((scene_material *)model->materials->pdata[i])->double_sided = asked != BAKE_SINGLE_SIDED;
}
