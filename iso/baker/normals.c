/* Normals for meshes that lack them: smooth across gentle bends, and sharp at creases. */
#include "normals.h"

#include <math.h>
#include <meshoptimizer.h>

/* Faces that meet at more than 59 degrees keep an edge, as a hexagonal nut's do. */
#define CREASE_COSINE 0.515f
#define HALF_CREASE_COSINE 0.87f

/* Of the faces round a vertex, at most about this many are averaged, to keep a huge fan linear. */
#define MAX_NEIGHBOURS 64

/* In doubles, since the squares of a tiny or huge model's areas are beyond a float. */
static bool normalize(const double vector[3], tsr_vec3 *unit)
{
    double length = sqrt(vector[0] * vector[0] + vector[1] * vector[1] + vector[2] * vector[2]);
    bool usable = length > 0 && isfinite(length);
    *unit = usable ? (tsr_vec3){vector[0] / length, vector[1] / length, vector[2] / length}
                   : (tsr_vec3){0};
    return usable;
}

static bool is_zero(tsr_vec3 vector)
{
    return tsr_vec3_dot(vector, vector) == 0;
}

typedef struct face {
    tsr_vec3 normal; /* Zero if it has no area. */
    float angles[3]; /* Weighting by these makes a normal independent of the triangulation. */
} face;

static face measure_face(const float corners[3][3])
{
    double edges[3][3], cross[3];
    for (int i = 0; i < 3; i++) {
        for (int axis = 0; axis < 3; axis++)
            edges[i][axis] = (double)corners[(i + 1) % 3][axis] - corners[i][axis];
    }
    for (int axis = 0; axis < 3; axis++) {
        int next = (axis + 1) % 3, last = (axis + 2) % 3;
        cross[axis] = edges[0][next] * edges[1][last] - edges[0][last] * edges[1][next];
    }

    face result;
    normalize(cross, &result.normal);
    double area = sqrt(cross[0] * cross[0] + cross[1] * cross[1] + cross[2] * cross[2]);
    for (int i = 0; i < 3; i++) {
        const double *out = edges[i], *in = edges[(i + 2) % 3];
        result.angles[i] = (float)atan2(area, -(out[0] * in[0] + out[1] * in[1] + out[2] * in[2]));
    }
    return result;
}

/* Equal sets of faces give equal bits, so that the corners weld afterwards. */
static tsr_vec3 average(const face *faces, tsr_vec3 own, const uint32_t *corners, size_t count)
{
    double sum[3] = {0};
    for (size_t i = 0; i < count; i += 1 + count / MAX_NEIGHBOURS) {
        const face *other = &faces[corners[i] / 3];
        if (is_zero(own) || tsr_vec3_dot(own, other->normal) > CREASE_COSINE) {
            double weight = other->angles[corners[i] % 3];
            sum[0] += weight * other->normal.x;
            sum[1] += weight * other->normal.y;
            sum[2] += weight * other->normal.z;
        }
    }
    tsr_vec3 normal;
    return normalize(sum, &normal) ? normal : own;
}

static void smooth(scene_mesh *mesh, const face *faces)
{
    size_t count = mesh->vertex_count;
    float *positions = mesh->attributes[TSR_TSM_POSITIONS];
    tsr_vec3 *normals = mesh->attributes[TSR_TSM_NORMALS];
    for (size_t i = 0; i < 3 * count; i++)
        positions[i] += 0.0f; /* -0 becomes 0: places are compared as bits. */

    /* A counting sort of the corners by place. Afterwards ends[p] is where place p's run ends. */
    g_autofree uint32_t *places = g_new(uint32_t, count);
    size_t place_count =
        meshopt_generateVertexRemap(places, NULL, count, positions, count, sizeof(tsr_vec3));
    g_autofree uint32_t *ends = g_new0(uint32_t, place_count + 1);
    g_autofree uint32_t *sorted = g_new0(uint32_t, count);
    for (size_t i = 0; i < count; i++)
        ends[places[i] + 1]++;
    for (size_t place = 0; place < place_count; place++)
        ends[place + 1] += ends[place];
    for (size_t i = 0; i < count; i++)
        sorted[ends[places[i]]++] = (uint32_t)i;

    for (size_t i = 0; i < count; i++) {
        uint32_t start = places[i] ? ends[places[i] - 1] : 0;
        if (is_zero(normals[i]))
            normals[i] =
                average(faces, faces[i / 3].normal, sorted + start, ends[places[i]] - start);
    }
}

/* Normalises the file's normals, zeroes the unusable ones, and says whether there were none. */
static bool keep_usable(scene_mesh *mesh)
{
    tsr_vec3 *normals = mesh->attributes[TSR_TSM_NORMALS];
    if (!normals)
        return false;
    bool all = true;
    for (size_t i = 0; i < mesh->vertex_count; i++)
        all &= normalize((double[]){normals[i].x, normals[i].y, normals[i].z}, &normals[i]);
    return all;
}

void mesh_make_normals(scene_mesh *mesh)
{
    if (keep_usable(mesh) && !mesh->doubt_normals)
        return;
    scene_unshare_mesh(mesh);
    if (!mesh->attributes[TSR_TSM_NORMALS])
        mesh->attributes[TSR_TSM_NORMALS] = g_new0(tsr_vec3, mesh->vertex_count);

    const float(*triangles)[3][3] = mesh->attributes[TSR_TSM_POSITIONS];
    g_autofree face *faces = g_new0(face, mesh->triangle_count);
    for (size_t i = 0; i < mesh->triangle_count; i++)
        faces[i] = measure_face(triangles[i]);
    tsr_vec3 *normals = mesh->attributes[TSR_TSM_NORMALS];
    bool missing = false;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        if (mesh->doubt_normals &&
            tsr_vec3_dot(normals[i], faces[i / 3].normal) < HALF_CREASE_COSINE)
            normals[i] = (tsr_vec3){0};
        missing |= is_zero(normals[i]);
    }
    if (missing && !mesh->flat)
        smooth(mesh, faces);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        if (is_zero(normals[i]))
            normals[i] = is_zero(faces[i / 3].normal) ? (tsr_vec3){0, 1, 0} : faces[i / 3].normal;
        normals[i] = tsr_vec3_add(normals[i], (tsr_vec3){0}); /* No -0, which would not weld. */
    }
}
