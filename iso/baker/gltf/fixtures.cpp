#include "fixtures.hpp"

#include <cmath>

static const json_t *list_in_extension(const reader &in, const char *extension, const char *list)
{
    return json_object_get(json_object_get(gltf_part(in.document, "extensions"), extension), list);
}

static void place_camera(reader &in, const json_t *camera, const std::string &name,
                         const anchor &place)
{
    const bool flat = text_in(camera, "type") == "orthographic";
    const double size =
        flat ? std::fabs(number_in(json_object_get(camera, "orthographic"), "ymag", 0))
             : number_in(json_object_get(camera, "perspective"), "yfov", 0);
    if (!(size > 0 && (flat || size < M_PI))) {
        worker_warn("left out a camera that has no field of view");
        return;
    }
    const std::string own = text_in(camera, "name");
    rig_camera added = {g_strdup((own.empty() ? name : own).c_str()), place, 0, 0};
    (flat ? added.half_height : added.fov) = static_cast<float>(size);
    g_array_append_val(in.model->rig.cameras, added);
}

/* A white wall shows 1 / pi of the light that falls on it. */
static void place_lamp(reader &in, const json_t *light, const anchor &place)
{
    const json_t *color = json_object_get(light, "color"), *spot = json_object_get(light, "spot");
    auto channel = [&](size_t i) {
        const double share =
            json_array_size(color) == 3 ? json_number_value(json_array_get(color, i)) : 1;
        return static_cast<float>(std::max(share * number_in(light, "intensity", 1), 0.0) / M_PI);
    };
    rig_lamp added = {place, {}};
    added.record.is_directional = text_in(light, "type") == "directional";
    added.record.light = {channel(0), channel(1), channel(2)};
    added.record.range = number_in(light, "range", 0);
    if (text_in(light, "type") == "spot") {
        added.record.inner_angle = number_in(spot, "innerConeAngle", 0);
        added.record.outer_angle = number_in(spot, "outerConeAngle", M_PI / 4);
    }
    g_array_append_val(in.model->rig.lamps, added);
}

void place_fixtures(reader &in, const tinygltf::Node &node, const anchor &place)
{
    const int light = integer(member(member(node.extensions, "KHR_lights_punctual"), "light"), -1);
    if (const json_t *camera = json_array_get(gltf_part(in.document, "cameras"), node.camera))
        place_camera(in, camera, node.name, place);
    if (const json_t *lamp =
            json_array_get(list_in_extension(in, "KHR_lights_punctual", "lights"), light))
        place_lamp(in, lamp, place);
}

void read_variant_names(reader &in)
{
    const json_t *variants = list_in_extension(in, "KHR_materials_variants", "variants");
    for (size_t i = 0; i < json_array_size(variants); i++)
        g_ptr_array_add(in.model->variants,
                        g_strdup(text_in(json_array_get(variants, i), "name").c_str()));
}
