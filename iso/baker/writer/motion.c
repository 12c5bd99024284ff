#include "motion.h"

#include <math.h>

tsr_mat4 matrix_to_floats(matrix transform)
{
    tsr_mat4 result;
    for (int i = 0; i < 16; i++)
        result.m[i] = (float)transform.m[i];
    return result;
}

tsr_tsm_anchor anchor_to_floats(anchor place)
{
    return (tsr_tsm_anchor){place.node, matrix_to_floats(place.offset)};
}

static void write_values(layout *file, const double *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        layout_add(file, TSR_TSM_VALUES, &(float){(float)values[i]});
}

static uint32_t first_weight(const layout *file)
{
    return TSR_TSM_NODE_VALUES * file->records[TSR_TSM_NODES]->len;
}

static void write_animation(layout *file, const rig_animation *animation)
{
    tsr_tsm_animation record = {layout_add_text(file, animation->name),
                                file->records[TSR_TSM_CHANNELS]->len, animation->channels->len, 0};
    for (guint i = 0; i < animation->channels->len; i++) {
        const rig_channel *channel = &g_array_index(animation->channels, rig_channel, i);
        tsr_tsm_channel stored = channel->record;
        float end = channel->times[stored.key_count - 1];
        record.seconds = isfinite(end) ? MAX(record.seconds, end) : record.seconds;
        stored.first_value += channel->of_weights ? first_weight(file) : 0;
        stored.times = layout_add_data(file, channel->times, stored.key_count * sizeof(float));
        stored.keys = layout_add_data(file, channel->keys, rig_key_floats(&stored) * sizeof(float));
        layout_add(file, TSR_TSM_CHANNELS, &stored);
    }
    record.seconds = animation->seconds > 0 ? (float)animation->seconds : record.seconds;
    layout_add(file, TSR_TSM_ANIMATIONS, &record);
}

void write_rig(layout *file, const rig *skeleton, matrix to_world)
{
    if (skeleton->nodes->len || skeleton->cameras->len || skeleton->lamps->len) {
        tsr_mat4 root = matrix_to_floats(to_world);
        layout_add(file, TSR_TSM_ROOT, &root);
    }
    for (guint i = 0; i < skeleton->nodes->len; i++) {
        const rig_node *node = &g_array_index(skeleton->nodes, rig_node, i);
        tsr_tsm_anchor base = anchor_to_floats(node->base);
        layout_add(file, TSR_TSM_NODES, &base);
        write_values(file, node->values, TSR_TSM_NODE_VALUES);
    }
    write_values(file, (const double *)skeleton->weights->data, skeleton->weights->len);
    for (guint i = 0; i < skeleton->animations->len; i++)
        write_animation(file, &g_array_index(skeleton->animations, rig_animation, i));

    for (guint i = 0; i < skeleton->cameras->len; i++) {
        const rig_camera *camera = &g_array_index(skeleton->cameras, rig_camera, i);
        layout_add(file, TSR_TSM_CAMERAS,
                   &(tsr_tsm_camera){layout_add_text(file, camera->name),
                                     anchor_to_floats(camera->place), camera->fov,
                                     camera->half_height});
    }
    for (guint i = 0; i < skeleton->lamps->len; i++) {
        rig_lamp lamp = g_array_index(skeleton->lamps, rig_lamp, i);
        lamp.record.anchor = anchor_to_floats(lamp.place);
        layout_add(file, TSR_TSM_LAMPS, &lamp.record);
    }
}

/* The parts of one skinned mesh follow each other, and share its joints. */
static uint32_t write_joints(layout *file, const GArray *joints)
{
    for (guint i = 0; joints != file->latest_joints && i < joints->len; i++) {
        tsr_tsm_anchor joint = anchor_to_floats(g_array_index(joints, anchor, i));
        layout_add(file, TSR_TSM_JOINTS, &joint);
    }
    file->latest_joints = joints;
    return file->records[TSR_TSM_JOINTS]->len - joints->len;
}

static uint64_t write_arrays(layout *file, const scene_mesh *mesh)
{
    const scene_deformation *shape = mesh->deformation;
    const uint32_t *sources = mesh->arrays + scene_words_before(&mesh->record, SCENE_SOURCES);
    size_t count = tsr_tsm_deformer_arrays(&shape->record);
    size_t length = mesh->record.vertex_count + TSR_TSM_PADDING;
    uint32_t *arrays = g_new0(uint32_t, count * length);
    for (size_t vertex = 0; vertex < mesh->record.vertex_count; vertex++) {
        const float *own = shape->vertices + sources[vertex] * count;
        for (size_t array = 0; array < count; array++)
            memcpy(&arrays[array * length + vertex], &own[array], sizeof *own);
        for (size_t i = 0, joint = TSR_TSM_BIND_ARRAYS; i < shape->record.influence_count;
             i++, joint += 2)
            arrays[joint * length + vertex] = (uint32_t)own[joint];
    }
    return layout_add_data(file, arrays, count * length * sizeof *arrays);
}

void write_deformer(layout *file, const scene_mesh *mesh)
{
    const scene_deformation *shape = mesh->deformation;
    tsr_tsm_deformer record = shape->record;
    record.mesh = mesh->stored_as - 1;
    record.arrays = write_arrays(file, mesh);
    if (record.influence_count) {
        record.first_joint = write_joints(file, shape->joints);
        record.joint_count = shape->joints->len;
    }
    if (shape->weights_move) {
        record.first_weight += first_weight(file);
    } else {
        record.first_weight = file->records[TSR_TSM_VALUES]->len;
        write_values(file, shape->weights, record.morph_count);
    }
    layout_add(file, TSR_TSM_DEFORMERS, &record);
}
