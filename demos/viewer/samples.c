#include "demos/viewer/samples.h"

static uint64_t instances_of(const tsr_draw *draw)
{
    return draw->instances ? *draw->instances : 1;
}

uint64_t samples_instance_count(const tsr_draw *draws, uint32_t draw_count)
{
    uint64_t count = 0;
    for (uint32_t i = 0; i < draw_count; i++)
        count += instances_of(&draws[i]);
    return count;
}

/* A model's meshes keep each component in an array of its own. */
static tsr_vec3 vertex_of(const tsr_draw *draw, uint64_t instance, uint64_t vertex)
{
    const float *x = (const float *)draw->mesh->positions.data + vertex;
    const size_t next = draw->mesh->positions.component_stride / sizeof(float);
    const tsr_vec3 point = {x[0], x[next], x[2 * next]};
    return draw->transforms ? tsr_mat4_point(draw->transforms[instance], point) : point;
}

void samples_visit(const tsr_draw *draws, uint32_t draw_count, uint32_t most,
                   void (*visit)(tsr_vec3 point, void *argument), void *argument)
{
    uint64_t total = 0;
    for (uint32_t i = 0; i < draw_count; i++)
        total += instances_of(&draws[i]) * draws[i].mesh->vertex_count;

    /* A few vertices may span a whole floor or sky, so a small draw is not thinned. */
    const uint64_t step = total / most | 1;
    for (const tsr_draw *draw = draws; draw < draws + draw_count; draw++) {
        const uint64_t each = draw->mesh->vertex_count, all = each * instances_of(draw);
        for (uint64_t i = 0; i < all; i += all * draw_count <= most ? 1 : step)
            visit(vertex_of(draw, i / each, i % each), argument);
    }
}

static uint64_t triangles_of(const tsr_draw *draw)
{
    return instances_of(draw) * (draw->mesh->index_count / 3);
}

tsr_vec3 samples_triangle(const tsr_draw *draws, uint32_t draw_count, double share)
{
    uint64_t total = 0;
    for (uint32_t i = 0; i < draw_count; i++)
        total += triangles_of(&draws[i]);
    uint64_t wanted = (uint64_t)(share * (double)total);
    const tsr_draw *draw = draws;
    for (; wanted >= triangles_of(draw); draw++)
        wanted -= triangles_of(draw);

    const tsr_mesh *mesh = draw->mesh;
    const uint64_t each = mesh->index_count / 3;
    const tsr_meshlet *meshlet = &mesh->meshlets[wanted % each * mesh->meshlet_count / each];
    const uint32_t corners =
        mesh->meshlet_triangles[meshlet->first_triangle + wanted % meshlet->triangle_count];
    tsr_vec3 sum = {0, 0, 0};
    for (int i = 0; i < 3; i++)
        sum = tsr_vec3_add(
            sum, vertex_of(draw, wanted / each, meshlet->first_vertex + (corners >> 8 * i & 0xff)));
    return tsr_vec3_scale(sum, 1.0f / 3);
}
