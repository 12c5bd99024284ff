#include "materials.h"

#include <float.h>

/* How much of what lies behind glass shows, for a shading that knows only alpha. */
#define CLEAREST_STAND_IN 0.8f

static uint32_t write_image(layout *file, scene_image *image)
{
    if (!image->stored_as) {
        uint64_t size = tsr_texture_size(image->width, image->height), linear = 0;
        tsr_tsm_image record = {layout_add_data(file, image->texels, size), image->width,
                                image->height};
        if (image->linear_levels)
            linear = layout_add_data(file, image->linear_levels,
                                     size - 4ULL * image->width * image->height);
        layout_add(file, TSR_TSM_LINEAR_LEVELS, &linear);
        image->stored_as = layout_add(file, TSR_TSM_IMAGES, &record) + 1;
    }
    return image->stored_as - 1;
}

static uint32_t write_texture(layout *file, const scene_map *map)
{
    if (!map->image)
        return TSR_TSM_NONE;
    uint32_t *stored_as = &map->image->textures_stored_as[map->wrap_u][map->wrap_v];
    if (!*stored_as) {
        tsr_tsm_texture record = {write_image(file, map->image), map->wrap_u, map->wrap_v};
        *stored_as = layout_add(file, TSR_TSM_TEXTURES, &record) + 1;
    }
    return *stored_as - 1;
}

static bool is_all_zero(const float transform[6])
{
    bool zero = true;
    for (int i = 0; i < 6; i++)
        zero &= transform[i] == 0;
    return zero;
}

static tsr_tsm_map write_map(layout *file, const scene_map *map)
{
    tsr_tsm_map record = {.texture = write_texture(file, map)};
    if (!map->image)
        return record;
    record.uv_set = map->uv_set;
    memcpy(record.transform, map->transform, sizeof map->transform);
    /* Six zeros would mean no change. An offset too small to show keeps a zero scale. */
    if (is_all_zero(map->transform))
        record.transform[2] = FLT_MIN;
    return record;
}

uint32_t write_material(layout *file, scene_material *material)
{
    if (material->stored_as)
        return material->stored_as - 1;

    tsr_tsm_material record = {
        .texture = write_texture(file, &material->maps[MAP_BASE]),
        .alpha_mode = material->alpha_mode,
        .alpha_cutoff = material->alpha_cutoff,
        .flags = material->double_sided * TSR_TSM_DOUBLE_SIDED | material->unlit * TSR_TSM_UNLIT,
        .metallic = material->metallic,
        .roughness = material->roughness,
        .normal_scale = material->normal_scale,
        .occlusion_strength = material->occlusion_strength,
        .emissive = {material->emissive[0], material->emissive[1], material->emissive[2]},
    };
    memcpy(record.color, material->color, sizeof record.color);
    for (size_t i = 0; i < G_N_ELEMENTS(record.maps); i++)
        record.maps[i] = write_map(file, &material->maps[MAP_METALLIC_ROUGHNESS + i]);

    tsr_tsm_transmission glass = {material->transmission, material->color[3],
                                  write_map(file, &material->maps[MAP_TRANSMISSION])};
    record.color[3] *= 1 - CLEAREST_STAND_IN * material->transmission;
    layout_add(file, TSR_TSM_TRANSMISSIONS, &glass);
    material->stored_as = layout_add(file, TSR_TSM_MATERIALS, &record) + 1;
    return material->stored_as - 1;
}
