/* Counts the triangles in view one by one, without the renderer's help. */
#include "demos/city/city.h"

typedef struct viewpoint {
    tsr_mat4 view_projection;
    tsr_vec3 eye;
    float range;
} viewpoint;

static bool is_in_view(const viewpoint *view, tsr_vec3 point)
{
    tsr_vec3 offset = tsr_vec3_sub(point, view->eye);
    tsr_vec3 p = tsr_mat4_point(view->view_projection, point); /* Behind the eye, z exceeds 1. */
    return tsr_vec3_dot(offset, offset) < view->range * view->range && __builtin_fabsf(p.x) <= 1 &&
           __builtin_fabsf(p.y) <= 1 && __builtin_fabsf(p.z) <= 1;
}

static uint32_t count_meshlet(const viewpoint *view, const tsr_mesh *mesh,
                              const tsr_meshlet *meshlet, const tsr_mat4 *place)
{
    const float *x = (const float *)mesh->positions.data + meshlet->first_vertex;
    const size_t step = mesh->positions.component_stride / sizeof *x;
    bool seen[TSR_MESHLET_VERTICES] = {0};
    for (size_t i = 0; i < meshlet->vertex_count; i++)
        seen[i] = is_in_view(
            view, tsr_mat4_point(*place, (tsr_vec3){x[i], x[i + step], x[i + 2 * step]}));

    uint32_t count = 0;
    for (uint32_t i = 0; i < meshlet->triangle_count; i++) {
        uint32_t corners = mesh->meshlet_triangles[meshlet->first_triangle + i];
        count += seen[corners & 0xff] || seen[corners >> 8 & 0xff] || seen[corners >> 16 & 0xff];
    }
    return count;
}

uint64_t census_in_view(const tsr_pass *pass, tsr_vec3 eye, float range)
{
    viewpoint view = {pass->view_projection, eye, range};
    uint64_t count = 0;
    for (const tsr_draw *draw = pass->draws; draw < pass->draws + pass->draw_count; draw++) {
        for (uint32_t i = 0; i < *draw->instances; i++) {
            for (uint32_t m = 0; m < draw->mesh->meshlet_count; m++)
                count += count_meshlet(&view, draw->mesh, &draw->mesh->meshlets[m],
                                       &draw->transforms[i]);
        }
    }
    return count;
}
