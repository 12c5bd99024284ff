/* Lays a pose out in the caller's memory. The same walk first measures it. */
#include "../base/base.h"
#include "state.h"

#define ALIGNMENT 64

/* With no memory, it only counts. */
typedef struct layout {
    char *memory;
    size_t used;
} layout;

static void *take(layout *room, size_t count, size_t size)
{
    void *block = room->memory ? room->memory + room->used : NULL;
    room->used += (count * size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    return block;
}

#define TAKE(room, count, type) ((type *)take(room, count, sizeof(type)))

/* A copy, since vector loads read its padding, and a tangent's last array never changes. */
static float *take_attribute(layout *room, tsr_attribute *attribute, size_t components)
{
    if (!attribute->data)
        return NULL;
    float *arrays = take(room, components, attribute->component_stride);
    if (arrays)
        attribute->data =
            copy_bytes(arrays, attribute->data, components * attribute->component_stride);
    return arrays;
}

static deformed_mesh take_deformed(layout *room, const tsr_tsm_deformer *deformer,
                                   const tsr_mesh *at_rest)
{
    deformed_mesh own = {deformer, .mesh = *at_rest};
    own.positions = take_attribute(room, &own.mesh.positions, 3);
    own.normals = take_attribute(room, &own.mesh.normals, 3);
    own.tangents = take_attribute(room, &own.mesh.tangents, 4);
    own.mesh.normals.faceted = deformer->is_flat;
    own.mesh.meshlets = own.meshlets = TAKE(room, at_rest->meshlet_count, tsr_meshlet);
    if (own.meshlets)
        copy_bytes(own.meshlets, at_rest->meshlets, at_rest->meshlet_count * sizeof(tsr_meshlet));
    return own;
}

static pose_state *lay_out(layout *room, const tsr_model *model)
{
    const model_file *file = &model->internal->file;
    const uint32_t *counts = file->counts;
    pose_state *kept = TAKE(room, 1, pose_state), state = {.file = file};
    state.values = TAKE(room, counts[TSR_TSM_VALUES], float);
    state.other_values = TAKE(room, counts[TSR_TSM_VALUES], float);
    state.nodes = TAKE(room, counts[TSR_TSM_NODES], tsr_mat4);
    state.transforms = TAKE(room, counts[TSR_TSM_TRANSFORMS], tsr_mat4);
    state.joints = TAKE(room, counts[TSR_TSM_JOINTS], joint_rows);
    state.deformed = TAKE(room, counts[TSR_TSM_DEFORMERS], deformed_mesh);
    state.meshes = take(room, counts[TSR_TSM_MESHES], sizeof(void *));
    state.draws = TAKE(room, model->draw_count, tsr_draw);
    state.cameras = TAKE(room, model->camera_count, tsr_camera);
    state.lamps = TAKE(room, model->lamp_count, tsr_lamp);

    for (uint32_t i = 0; state.meshes && i < counts[TSR_TSM_MESHES]; i++)
        state.meshes[i] = &model->internal->meshes[i];
    for (uint32_t i = 0; i < counts[TSR_TSM_DEFORMERS]; i++) {
        const tsr_tsm_deformer *deformer = RECORD(file, tsr_tsm_deformer, TSR_TSM_DEFORMERS, i);
        deformed_mesh own = take_deformed(room, deformer, &model->internal->meshes[deformer->mesh]);
        own.first_task = state.task_count;
        state.task_count += divide_up(own.mesh.meshlet_count, MESHLETS_PER_TASK);
        if (state.deformed && state.meshes) {
            state.deformed[i] = own;
            state.meshes[deformer->mesh] = &state.deformed[i].mesh;
        }
    }
    if (kept)
        *kept = state;
    return kept;
}

size_t tsr_pose_size(const tsr_model *model)
{
    if (!model || !model->internal)
        return 0;
    layout room = {0};
    lay_out(&room, model);
    return room.used + ALIGNMENT;
}

tsr_status tsr_pose_init(tsr_pose *pose, void *memory, size_t size, const tsr_model *model)
{
    if (!pose || !memory || !model)
        return TSR_ERROR_NULL_ARGUMENT;
    if (!model->internal)
        return TSR_ERROR_NOT_A_MODEL;
    if (size < tsr_pose_size(model))
        return TSR_ERROR_MEMORY_TOO_SMALL;

    layout room = {.memory = (char *)memory + -(uintptr_t)memory % ALIGNMENT};
    pose_state *state = lay_out(&room, model);
    state->best_simd = tsr_simd_best();
    *pose = (tsr_pose){model,          tsr_mat4_identity(), TSR_AT_REST,   state->draws,
                       state->cameras, state->lamps,        model->bounds, state};
    copy_bytes(state->draws, model->draws, model->draw_count * sizeof(tsr_draw));
    tsr_pose_sample(pose, TSR_AT_REST, 0);
    return TSR_OK;
}
