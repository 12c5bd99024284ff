/*
 * Rays against a pass's meshes. A ray is moved into each instance's space, where the boxes of the
 * mesh and of its meshlets spare most of the triangles their test.
 */
#include <tessera/effects.h>
#include <tessera/pick.h>

#include "../base/base.h"
#include "../base/billboard.h"
#include "../pass/check.h"
#include "../pass/defaults.h"

tsr_vec3 tsr_unproject(const tsr_pass *pass, float x, float y, float depth)
{
    const tsr_rect whole = {0, 0, (int32_t)pass->color.width, (int32_t)pass->color.height};
    const tsr_rect view = pass->viewport_rect ? *pass->viewport_rect : whole;
    const tsr_vec3 clip = {2 * (x - (float)view.x) / (float)view.width - 1,
                           1 - 2 * (y - (float)view.y) / (float)view.height, 2 * depth - 1};
    return tsr_mat4_point(tsr_mat4_inverse(pass->view_projection), clip);
}

/* The direction is where two planes meet, which is more exact than the line through two points. */
tsr_ray tsr_pixel_ray(const tsr_pass *pass, float x, float y)
{
    const tsr_vec3 origin = tsr_unproject(pass, x, y, 0);
    const tsr_vec3 clip = tsr_mat4_point(pass->view_projection, origin);
    const float *m = pass->view_projection.m;
    const tsr_vec3 across = {m[0] - clip.x * m[3], m[4] - clip.x * m[7], m[8] - clip.x * m[11]};
    const tsr_vec3 up = {m[1] - clip.y * m[3], m[5] - clip.y * m[7], m[9] - clip.y * m[11]};
    const tsr_vec3 deeper = {m[2] + m[3], m[6] + m[7], m[10] + m[11]};
    const tsr_vec3 along = tsr_vec3_normalize(tsr_vec3_cross(up, across));
    return (tsr_ray){origin, tsr_vec3_dot(along, deeper) < 0 ? tsr_vec3_scale(along, -1) : along};
}

/* One instance's search. Distances are the same in its space, as the direction is not rescaled. */
typedef struct search {
    const tsr_mesh *mesh;
    tsr_ray ray;
    bool double_sided;
    float nearest;
    uint32_t triangle;
    tsr_vec3 corners[3];
} search;

static bool may_meet(const search *state, const tsr_bounds *box)
{
    const float low[3] = {box->min.x, box->min.y, box->min.z};
    const float high[3] = {box->max.x, box->max.y, box->max.z};
    const float from[3] = {state->ray.origin.x, state->ray.origin.y, state->ray.origin.z};
    const float step[3] = {state->ray.direction.x, state->ray.direction.y, state->ray.direction.z};
    if (low[0] == high[0] && low[1] == high[1] && low[2] == high[2])
        return true;

    float enter = 0, leave = state->nearest;
    for (size_t axis = 0; axis < 3; axis++) {
        if (step[axis] == 0) {
            leave = from[axis] < low[axis] || from[axis] > high[axis] ? -1 : leave;
            continue;
        }
        const float a = (low[axis] - from[axis]) / step[axis],
                    b = (high[axis] - from[axis]) / step[axis];
        enter = MAX(enter, MIN(a, b));
        leave = MIN(leave, MAX(a, b));
    }
    return enter <= leave * 1.0001f; /* A flat box must not be missed by rounding. */
}

static tsr_vec3 position_of(const tsr_mesh *mesh, uint32_t vertex)
{
    const tsr_attribute *positions = &mesh->positions;
    const size_t stride = positions->stride ? positions->stride / 4 : 3;
    const size_t next = positions->component_stride ? positions->component_stride / 4 : 1;
    const float *x = (const float *)positions->data + MIN(vertex, mesh->vertex_count - 1) * stride;
    return (tsr_vec3){x[0], x[next], x[2 * next]};
}

/* On which side of an edge the ray passes. The two triangles of an edge get exact opposites. */
static float side_of(const search *state, tsr_vec3 a, tsr_vec3 b)
{
    return tsr_vec3_dot(state->ray.direction, tsr_vec3_cross(b, a));
}

static void try_triangle(search *state, uint32_t triangle, const uint32_t vertices[3])
{
    tsr_vec3 corners[3], p[3];
    for (size_t i = 0; i < 3; i++) {
        corners[i] = position_of(state->mesh, vertices[i]);
        p[i] = tsr_vec3_sub(corners[i], state->ray.origin);
    }
    const float u = side_of(state, p[1], p[2]), v = side_of(state, p[2], p[0]),
                w = side_of(state, p[0], p[1]);
    if (!(MIN(u, MIN(v, w)) >= 0 || (state->double_sided && MAX(u, MAX(v, w)) <= 0)))
        return;
    const tsr_vec3 normal =
        tsr_vec3_cross(tsr_vec3_sub(corners[1], corners[0]), tsr_vec3_sub(corners[2], corners[0]));
    const float distance = tsr_vec3_dot(normal, p[0]) / tsr_vec3_dot(normal, state->ray.direction);
    if (distance >= 0 && distance < state->nearest) {
        state->nearest = distance;
        state->triangle = triangle;
        copy_bytes(state->corners, corners, sizeof corners);
    }
}

static void search_mesh(search *state)
{
    const tsr_mesh *mesh = state->mesh;
    uint32_t vertices[3];
    if (!may_meet(state, &mesh->bounds))
        return;
    for (uint32_t triangle = 0; !mesh->meshlets && triangle < index_count_of(mesh) / 3;
         triangle++) {
        for (uint32_t i = 0; i < 3; i++)
            vertices[i] = mesh->indices ? mesh->indices[3 * triangle + i] : 3 * triangle + i;
        try_triangle(state, triangle, vertices);
    }
    for (uint32_t part = 0; mesh->meshlets && part < mesh->meshlet_count; part++) {
        const tsr_meshlet *meshlet = &mesh->meshlets[part];
        const uint32_t count = may_meet(state, &meshlet->bounds) ? meshlet->triangle_count : 0;
        for (uint32_t triangle = meshlet->first_triangle;
             triangle < meshlet->first_triangle + count; triangle++) {
            for (uint32_t i = 0; i < 3; i++)
                vertices[i] =
                    meshlet->first_vertex + (mesh->meshlet_triangles[triangle] >> 8 * i & 0xff);
            try_triangle(state, triangle, vertices);
        }
    }
}

static tsr_vec3 turned_by(const tsr_mat4 *transform, tsr_vec3 direction)
{
    tsr_mat4 linear = *transform;
    linear.m[12] = linear.m[13] = linear.m[14] = 0;
    return tsr_mat4_point(linear, direction);
}

/* Updates `hit` if this instance is nearer, and says whether it was. */
static bool pick_instance(const tsr_pass *pass, const tsr_draw *draw, tsr_mat4 model, tsr_ray ray,
                          tsr_hit *hit)
{
    if (draw->billboard) {
        const tsr_mat4 axes = camera_axes(&pass->view_projection);
        model = billboard_transform(&axes, &model);
    }
    const tsr_mat4 inverse = tsr_mat4_inverse(model);
    search state = {
        .mesh = draw->mesh,
        .ray = {tsr_mat4_point(inverse, ray.origin), turned_by(&inverse, ray.direction)},
        .double_sided = pass->double_sided || material_of(draw)->double_sided,
        .nearest = hit->distance,
    };
    search_mesh(&state);
    if (!(state.nearest < hit->distance))
        return false;

    const tsr_vec3 normal = tsr_vec3_normalize(
        tsr_vec3_cross(turned_by(&model, tsr_vec3_sub(state.corners[1], state.corners[0])),
                       turned_by(&model, tsr_vec3_sub(state.corners[2], state.corners[0]))));
    const tsr_vec3 facing = tsr_vec3_cross(tsr_vec3_sub(state.corners[1], state.corners[0]),
                                           tsr_vec3_sub(state.corners[2], state.corners[0]));
    hit->is_back = tsr_vec3_dot(facing, state.ray.direction) > 0;
    hit->triangle = state.triangle;
    hit->distance = state.nearest;
    hit->point = tsr_vec3_add(ray.origin, tsr_vec3_scale(ray.direction, state.nearest));
    hit->normal = tsr_vec3_dot(normal, ray.direction) > 0 ? tsr_vec3_scale(normal, -1) : normal;
    return true;
}

bool tsr_pick(const tsr_pass *pass, tsr_ray ray, tsr_hit *hit)
{
    *hit = (tsr_hit){TSR_NOWHERE, .distance = __builtin_inff()};
    for (uint32_t index = 0; index < pass->draw_count; index++) {
        const tsr_draw *draw = &pass->draws[index];
        if (tsr_check_draw(draw) != TSR_OK || is_stroke(draw->primitive) ||
            draw->mesh->vertex_count == 0 || draw->mesh == tsr_sky_draw().mesh)
            continue;
        for (uint32_t instance = 0; instance < instance_count_of(draw); instance++) {
            const tsr_mat4 model =
                draw->transforms ? draw->transforms[instance] : tsr_mat4_identity();
            if (pick_instance(pass, draw, model, ray, hit)) {
                hit->draw = index;
                hit->instance = instance;
            }
        }
    }
    return hit->draw != TSR_NOWHERE;
}
