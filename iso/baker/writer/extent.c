#include "extent.h"

#include "iso/baker/box.h"

/* A mesh with more instances than this is measured by its box, not vertex by vertex. */
#define MAX_EXACT_INSTANCES 16

static void measure_instance(box *world, const scene_mesh *mesh, const matrix *instance)
{
    const tsr_bounds *local = &mesh->record.bounds;
    size_t array_length = mesh->record.vertex_count + TSR_TSM_PADDING;
    bool exact = mesh->instances->len <= MAX_EXACT_INSTANCES;
    for (size_t i = 0; i < (exact ? mesh->record.vertex_count : 8); i++) {
        float point[3] = {(i & 1 ? local->max : local->min).x, (i & 2 ? local->max : local->min).y,
                          (i & 4 ? local->max : local->min).z};
        for (int axis = 0; exact && axis < 3; axis++)
            memcpy(&point[axis], &mesh->arrays[axis * array_length + i], sizeof *point);
        double placed[3];
        matrix_point(instance, point, placed);
        for (int axis = 0; axis < 3; axis++)
            box_add(world, axis, placed[axis]);
    }
}

tsr_tsm_info measure_model(const scene *model)
{
    box world = box_empty();
    for (guint i = 0; i < model->meshes->len; i++) {
        const scene_mesh *mesh = model->meshes->pdata[i];
        for (guint k = 0; k < mesh->instances->len; k++) {
            matrix instance = rig_at_rest(&model->rig, g_array_index(mesh->instances, anchor, k));
            instance = matrix_multiply(model->upright, instance);
            measure_instance(&world, mesh, &instance);
        }
    }

    tsr_tsm_info info;
    box_origin(&world, info.origin);
    bool has_size = false;
    for (int axis = 0; axis < 3; axis++) {
        world.min[axis] -= info.origin[axis];
        world.max[axis] -= info.origin[axis];
        if (!(world.max[axis] - world.min[axis] < BAKE_MAX_EXTENT))
            worker_fail("it is more than the limit of %g units across", BAKE_MAX_EXTENT);
        has_size |= world.max[axis] > world.min[axis];
    }
    if (!has_size)
        worker_fail("all its vertices are at one point");
    info.bounds = box_to_floats(world);
    return info;
}
