#include "serialize.h"

#include "extent.h"
#include "materials.h"
#include "motion.h"

static bool is_same_geometry(const scene_mesh *a, const scene_mesh *b)
{
    return !memcmp(&a->record, &b->record, offsetof(tsr_tsm_mesh, bounds)) &&
           !memcmp(a->arrays, b->arrays, 4 * scene_words_before(&a->record, SCENE_ATTRIBUTES)) &&
           !memcmp(a->triangles, b->triangles, 4ULL * a->record.triangle_count);
}

static uint32_t write_mesh(layout *file, scene_mesh *mesh)
{
    if (mesh->replaces && is_same_geometry(mesh, mesh->replaces))
        mesh->stored_as = mesh->replaces->stored_as;
    if (mesh->stored_as)
        return mesh->stored_as - 1;

    tsr_tsm_mesh record = mesh->record;
    record.arrays =
        layout_add_data(file, mesh->arrays, 4 * scene_words_before(&record, SCENE_SOURCES));
    record.triangles =
        layout_add_data(file, mesh->triangles, 4ULL * (record.triangle_count + TSR_TSM_PADDING));
    record.meshlets =
        layout_add_data(file, mesh->meshlets, record.meshlet_count * sizeof(tsr_meshlet));
    uint64_t tangents = record.attributes >> SCENE_TANGENTS & 1
                            ? record.arrays + 4 * tsr_tsm_array_words(&record)
                            : 0;
    record.attributes %= 1 << TSR_TSM_ATTRIBUTES;
    layout_add(file, TSR_TSM_TANGENTS, &tangents);
    mesh->stored_as = layout_add(file, TSR_TSM_MESHES, &record) + 1;
    if (mesh->deformation)
        write_deformer(file, mesh);
    return mesh->stored_as - 1;
}

/* Returns the first's index. One mesh's pieces of strokes follow each other, and share them. */
static uint32_t write_instances(layout *file, const scene *model, const GArray *instances,
                                matrix to_world)
{
    for (guint i = 0; instances != file->latest_instances && i < instances->len; i++) {
        anchor place = g_array_index(instances, anchor, i);
        tsr_mat4 transform =
            matrix_to_floats(matrix_multiply(to_world, rig_at_rest(&model->rig, place)));
        uint32_t index = layout_add(file, TSR_TSM_TRANSFORMS, &transform);
        if (place.node != TSR_TSM_NONE)
            layout_add(file, TSR_TSM_MOVES, &(tsr_tsm_move){index, anchor_to_floats(place)});
    }
    file->latest_instances = instances;
    return file->records[TSR_TSM_TRANSFORMS]->len - instances->len;
}

static void write_draw(layout *file, scene_mesh *mesh, uint32_t first_transform)
{
    const tsr_tsm_mesh *own = &mesh->record;
    if (mesh->triangle_count) {
        uint32_t stored = write_mesh(file, mesh);
        mesh->draw = layout_add(file, TSR_TSM_DRAWS,
                                &(tsr_tsm_draw){stored, write_material(file, mesh->material),
                                                first_transform, mesh->instances->len});
        return;
    }
    uint64_t arrays = layout_add_data(file, mesh->arrays, 4 * tsr_tsm_array_words(own));
    layout_add(file, TSR_TSM_STROKES,
               &(tsr_tsm_stroke){arrays, own->vertex_count, own->attributes, mesh->is_lines,
                                 write_material(file, mesh->material), first_transform,
                                 mesh->instances->len, own->bounds});
}

static void write_variant(layout *file, const scene *model, uint32_t number)
{
    tsr_tsm_variant record = {layout_add_text(file, model->variants->pdata[number]),
                              file->records[TSR_TSM_SWAPS]->len, 0};
    for (guint i = 0; i < model->meshes->len; i++) {
        scene_mesh *mesh = model->meshes->pdata[i];
        for (guint k = 0; mesh->replaces && k < mesh->variants->len; k++) {
            if (g_array_index(mesh->variants, uint32_t, k) != number)
                continue;
            uint32_t stored = write_mesh(file, mesh);
            layout_add(file, TSR_TSM_SWAPS,
                       &(tsr_tsm_swap){mesh->replaces->draw, stored,
                                       write_material(file, mesh->material)});
            record.swap_count++;
        }
    }
    layout_add(file, TSR_TSM_VARIANTS, &record);
}

GBytes *scene_serialize(scene *model)
{
    layout file = layout_new();
    tsr_tsm_info info = measure_model(model);
    matrix to_world = model->upright;
    for (int axis = 0; axis < 3; axis++)
        to_world.m[12 + axis] -= info.origin[axis];

    layout_add(&file, TSR_TSM_INFO, &info);
    write_rig(&file, &model->rig, to_world);
    for (guint i = 0; i < model->meshes->len; i++) {
        scene_mesh *mesh = model->meshes->pdata[i];
        if (!mesh->replaces)
            write_draw(&file, mesh, write_instances(&file, model, mesh->instances, to_world));
    }
    for (guint i = 0; i < model->variants->len; i++)
        write_variant(&file, model, i);
    return layout_assemble(&file);
}
