#include "animations.hpp"

static const json_t *target_of(const json_t *channel)
{
    return json_object_get(channel, "target");
}

void survey_animations(reader &in)
{
    const json_t *animations = gltf_part(in.document, "animations");
    for (size_t i = 0; i < json_array_size(animations); i++) {
        const json_t *channels = json_object_get(json_array_get(animations, i), "channels");
        for (size_t k = 0; k < json_array_size(channels); k++) {
            const json_t *target = target_of(json_array_get(channels, k));
            (text_in(target, "path") == "weights" ? in.morphed_nodes : in.moved_nodes)
                .insert(index_in(target, "node"));
        }
    }
}

/* Fills in which values a channel drives. False: none. */
static bool aim(reader &in, int node, const std::string &path, tsr_tsm_channel &record)
{
    static const std::map<std::string, uint32_t> places = {{"translation", TSR_TSM_TRANSLATION},
                                                           {"rotation", TSR_TSM_ROTATION},
                                                           {"scale", TSR_TSM_SCALE}};
    if (path == "weights" && in.weights.count(node)) {
        record.first_value = in.weights[node].first;
        record.width = in.weights[node].count;
    } else if (places.count(path) && in.anchors.count(node)) {
        record.first_value = in.anchors[node].node * TSR_TSM_NODE_VALUES + places.at(path);
        record.width = path == "rotation" ? 4 : 3;
    } else if (path != "weights" && !places.count(path)) {
        worker_warn("left out animation of materials, cameras and lamps");
    }
    return record.width > 0;
}

static void read_floats(const gltf_accessor &accessor, float *out)
{
    for (size_t i = 0; i < accessor.values.count; i++) {
        double element[4] = {0};
        gltf_read(&accessor, i, element, 4);
        out = std::copy_n(element, accessor.values.components, out);
    }
}

static void read_channel(reader &in, const json_t *channel, const json_t *samplers)
{
    const std::string path = text_in(target_of(channel), "path");
    const json_t *sampler = json_array_get(samplers, index_in(channel, "sampler"));
    tsr_tsm_channel record = {};
    if (!aim(in, index_in(target_of(channel), "node"), path, record))
        return;

    const std::string interpolation = text_in(sampler, "interpolation");
    gltf_accessor times = find_accessor(in, index_in(sampler, "input"));
    gltf_accessor keys = find_accessor(in, index_in(sampler, "output"));
    record.key_count = std::min<size_t>(times.values.count, UINT32_MAX);
    record.interpolation = interpolation == "STEP"          ? TSR_TSM_STEP
                           : interpolation == "CUBICSPLINE" ? TSR_TSM_CUBIC
                                                            : TSR_TSM_LINEAR;
    if (!record.key_count || times.values.components != 1 ||
        record.key_count != times.values.count || keys.values.components > 4 ||
        keys.values.count > UINT32_MAX ||
        keys.values.count * keys.values.components != rig_key_floats(&record)) {
        worker_warn("left out an animation channel whose keys do not match its times");
        return;
    }
    rig *skeleton = &in.model->rig;
    const rig_channel *added =
        rig_add_channel(skeleton, skeleton->animations->len - 1, path == "weights", record);
    read_floats(times, added->times);
    read_floats(keys, added->keys);
}

void read_animations(reader &in)
{
    const json_t *animations = gltf_part(in.document, "animations");
    for (size_t i = 0; i < json_array_size(animations); i++) {
        const json_t *animation = json_array_get(animations, i);
        const json_t *channels = json_object_get(animation, "channels");
        rig_add_animation(&in.model->rig, text_in(animation, "name").c_str(), 0);
        for (size_t k = 0; k < json_array_size(channels); k++)
            read_channel(in, json_array_get(channels, k), json_object_get(animation, "samplers"));
    }
}
