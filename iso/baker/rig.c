#include "rig.h"

#include "worker.h"

rig rig_new(void)
{
    return (rig){
        .nodes = g_array_new(false, false, sizeof(rig_node)),
        .weights = g_array_new(false, false, sizeof(double)),
        .animations = g_array_new(false, false, sizeof(rig_animation)),
        .cameras = g_array_new(false, false, sizeof(rig_camera)),
        .lamps = g_array_new(false, false, sizeof(rig_lamp)),
    };
}

anchor anchor_fixed(matrix place)
{
    return (anchor){TSR_TSM_NONE, place};
}

anchor anchor_within(anchor parent, matrix local)
{
    return (anchor){parent.node, matrix_multiply(parent.offset, local)};
}

matrix rig_at_rest(const rig *skeleton, anchor place)
{
    if (place.node == TSR_TSM_NONE)
        return place.offset;
    return matrix_multiply(g_array_index(skeleton->nodes, rig_node, place.node).at_rest,
                           place.offset);
}

anchor rig_add_node(rig *skeleton, anchor parent, const double values[TSR_TSM_NODE_VALUES])
{
    matrix local = matrix_compose(values + TSR_TSM_TRANSLATION, values + TSR_TSM_ROTATION,
                                  values + TSR_TSM_SCALE);
    rig_node node = {parent, .at_rest = rig_at_rest(skeleton, anchor_within(parent, local))};
    memcpy(node.values, values, sizeof node.values);
    return (anchor){g_array_append_val(skeleton->nodes, node)->len - 1, matrix_identity()};
}

uint32_t rig_add_weights(rig *skeleton, const double *weights, size_t count)
{
    return g_array_append_vals(skeleton->weights, weights, count)->len - count;
}

void rig_add_animation(rig *skeleton, const char *name, double seconds)
{
    rig_animation animation = {g_utf8_make_valid(name, -1), seconds,
                               g_array_new(false, false, sizeof(rig_channel))};
    g_array_append_val(skeleton->animations, animation);
}

void rig_drop_empty_animations(rig *skeleton)
{
    for (guint i = skeleton->animations->len; i--;) {
        if (!g_array_index(skeleton->animations, rig_animation, i).channels->len)
            g_array_remove_index(skeleton->animations, i);
    }
}

size_t rig_key_floats(const tsr_tsm_channel *record)
{
    return (size_t)record->key_count * record->width *
           (record->interpolation == TSR_TSM_CUBIC ? 3 : 1);
}

rig_channel *rig_add_channel(rig *skeleton, guint animation, bool of_weights,
                             tsr_tsm_channel record)
{
    if (rig_key_floats(&record) > BAKE_MAX_BYTES / sizeof(float))
        worker_fail("baked, it would be larger than the limit of 4 GiB");
    GArray *channels = g_array_index(skeleton->animations, rig_animation, animation).channels;
    rig_channel channel = {of_weights, record, g_new0(float, record.key_count),
                           g_new0(float, rig_key_floats(&record))};
    g_array_append_val(channels, channel);
    return &g_array_index(channels, rig_channel, channels->len - 1);
}
