#include "draft.h"

#include "core/memory.h"

static shape_builder builder; /* Its arrays are never freed, so all drafts share it. */

draft draft_begin(uint32_t most_draws)
{
    builder.transform = NULL;
    builder.color = 0;
    return (draft){.shapes = &builder,
                   .draws = memory_allocate(most_draws * sizeof(tsr_draw)),
                   .materials = memory_allocate(most_draws * sizeof(tsr_material))};
}

void draft_move(draft *list, tsr_vec3 position, tsr_vec3 axis, float degrees)
{
    static tsr_mat4 transform;
    transform = shape_place(position, axis, tsr_radians(degrees), (tsr_vec3){1, 1, 1});
    list->shapes->transform = &transform;
}

tsr_draw *draft_add(draft *list, tsr_material material)
{
    list->materials[list->count] = material;
    list->draws[list->count] =
        (tsr_draw){.mesh = shape_pack(list->shapes), .material = &list->materials[list->count]};
    return &list->draws[list->count++];
}

static void enclose(tsr_bounds *all, tsr_bounds box, tsr_mat4 transform)
{
    for (int i = 0; i < 8; i++) {
        tsr_vec3 p = tsr_mat4_point(transform, (tsr_vec3){i & 1 ? box.max.x : box.min.x,
                                                          i & 2 ? box.max.y : box.min.y,
                                                          i & 4 ? box.max.z : box.min.z});
        all->min = (tsr_vec3){MIN(all->min.x, p.x), MIN(all->min.y, p.y), MIN(all->min.z, p.z)};
        all->max = (tsr_vec3){MAX(all->max.x, p.x), MAX(all->max.y, p.y), MAX(all->max.z, p.z)};
    }
}

/* A shadow map is fitted to these. */
static tsr_bounds bounds_of(const draft *list)
{
    const float far = __builtin_inff();
    tsr_bounds all = {{far, far, far}, {-far, -far, -far}};
    for (const tsr_draw *draw = list->draws; draw < list->draws + list->count; draw++)
        for (uint32_t i = 0; i < (draw->instances ? *draw->instances : 1); i++)
            enclose(&all, draw->mesh->bounds,
                    draw->transforms ? draw->transforms[i] : tsr_mat4_identity());
    return all;
}

scene draft_finish(const draft *list, tsr_vec3 eye, tsr_vec3 target)
{
    return (scene){list->draws, list->count,
                   .subject = {bounds_of(list), .home = {eye, target, 60, 0.1f, 100}}};
}

scene draft_finish_head_on(const draft *list)
{
    return draft_finish(list, (tsr_vec3){0, 0, HEAD_ON_DISTANCE}, (tsr_vec3){0});
}
