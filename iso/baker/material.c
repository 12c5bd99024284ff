/* What is settled about a material once its file is read: UV sets, and alpha where it is unsaid. */
#include "material.h"

#include <math.h>

static const float identity[6] = {1, 0, 0, 0, 1, 0};

/* Makes a map's transform start from coordinates that `applied` has already moved. */
static bool rebase(float transform[6], const float applied[6])
{
    const float *a = applied;
    bool same = true;
    for (int i = 0; i < 6; i++)
        same &= transform[i] == a[i];
    if (same) {
        memcpy(transform, identity, sizeof identity);
        return true;
    }

    double determinant = (double)a[0] * a[4] - (double)a[1] * a[3];
    if (determinant == 0)
        return false;
    for (float *row = transform; row < transform + 6; row += 3) {
        double u = ((double)row[0] * a[4] - (double)row[1] * a[3]) / determinant;
        double v = ((double)row[1] * a[0] - (double)row[0] * a[1]) / determinant;
        row[2] = (float)(row[2] - u * a[2] - v * a[5]);
        row[0] = (float)u;
        row[1] = (float)v;
    }
    return true;
}

void material_assign_uvs(scene_material *material)
{
    int *sets = material->uv_sets;
    for (int kind = 0; kind < MAP_KINDS; kind++) {
        scene_map *map = &material->maps[kind];
        if (!map->image && !(kind == MAP_BASE && material->opacity))
            continue;
        if (sets[0] < 0)
            sets[0] = map->uv_set;

        /* The base map's transform is applied to the stored uvs. */
        if (map->uv_set == sets[0] &&
            (kind == MAP_BASE || rebase(map->transform, material->maps[MAP_BASE].transform))) {
            map->uv_set = 0;
        } else if (sets[1] < 0 || map->uv_set == sets[1]) {
            sets[1] = map->uv_set;
            map->uv_set = 1;
        } else if (map->image) {
            worker_warn("left out the texture '%s' (it is its material's third UV set)",
                        map->image->name);
            map->image = NULL;
        }
    }
}

typedef struct alpha_census {
    size_t clear, partial, solid;
} alpha_census;

static alpha_census count_alpha(const scene_image *image)
{
    alpha_census census = {0};
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        uint32_t alpha = image->texels[i] >> 24;
        census.clear += alpha < 8;
        census.solid += alpha >= 248;
        census.partial += alpha >= 8 && alpha < 248;
    }
    return census;
}

/* Holes and solid parts, with little between them but their soft edges. */
static bool is_cutout(alpha_census census)
{
    return census.clear && census.solid && 4 * census.partial < census.clear + census.solid;
}

static uint32_t stretched_texel(const scene_image *image, const scene_image *to, size_t x, size_t y)
{
    return image
        ->texels[y * image->height / to->height * image->width + x * image->width / to->width];
}

/* `color`, or white, with the mask's alpha or, if it has none, the mask's brightness. */
static scene_image *apply_mask(scene *model, const scene_image *color, const scene_image *mask)
{
    g_autofree char *key = g_strdup_printf("%p %p", (void *)color, (void *)mask);
    scene_image *image = g_hash_table_lookup(model->masked_images, key);
    if (image)
        return image;

    alpha_census census = count_alpha(mask);
    int shift = census.clear || census.partial ? 24 : 8;
    image = scene_add_image(model, mask->name, NULL);
    image->width = color ? MAX(color->width, mask->width) : mask->width;
    image->height = color ? MAX(color->height, mask->height) : mask->height;
    uint32_t *out = image->texels = g_malloc(tsr_texture_size(image->width, image->height));
    for (size_t y = 0; y < image->height; y++) {
        for (size_t x = 0; x < image->width; x++)
            *out++ = (color ? stretched_texel(color, image, x, y) & 0xffffff : 0xffffff) |
                     stretched_texel(mask, image, x, y) >> shift << 24;
    }
    g_hash_table_insert(model->masked_images, g_steal_pointer(&key), image);
    return image;
}

/*
 * An opacity map is believed. A colour map's own alpha counts only if it is plainly a cut-out,
 * because games keep gloss there and some painters leave it empty.
 */
static void infer_alpha(scene *model, scene_material *material)
{
    scene_image **base = &material->maps[MAP_BASE].image;
    bool has_mask = material->opacity && material->opacity->texels;
    if (has_mask && material->opacity != *base)
        *base = apply_mask(model, *base, material->opacity);

    if (material->color[3] == 0) {
        if (!has_mask)
            worker_warn("made a fully transparent material opaque, since exporters disagree on "
                        "which way transparency runs");
        material->color[3] = 1;
    }

    alpha_census census = *base ? count_alpha(*base) : (alpha_census){0};
    if (material->color[3] < 1 ||
        (has_mask && (census.partial || census.clear) && !is_cutout(census)))
        material->alpha_mode = TSR_ALPHA_BLEND;
    else if (is_cutout(census))
        material->alpha_mode = TSR_ALPHA_MASK;
}

static void finish(void *argument, void *model)
{
    scene_material *material = argument;
    for (int kind = 0; kind < MAP_KINDS; kind++) {
        scene_map *map = &material->maps[kind];
        if (map->image && !map->image->texels)
            map->image = NULL;
    }
    if (material->names_emissive_map && !material->maps[MAP_EMISSIVE].image)
        memset(material->emissive, 0, sizeof material->emissive);
    for (int i = 0; i < 4; i++) {
        bool replaced = i < 3 && material->texture_replaces_color && material->maps[MAP_BASE].image;
        material->color[i] = replaced ? 1 : fmaxf(fminf(material->color[i], 1), 0);
    }
    if (material->infer_alpha)
        infer_alpha(model, material);
    if (material->alpha_mode == TSR_ALPHA_OPAQUE)
        material->color[3] = 1;

    bool all_metal = material->metallic >= 1 && !material->maps[MAP_METALLIC_ROUGHNESS].image;
    material->transmission = all_metal ? 0 : fmaxf(fminf(material->transmission, 1), 0);
    if (material->transmission > 0)
        material->alpha_mode = TSR_ALPHA_BLEND;
    else
        material->maps[MAP_TRANSMISSION].image = NULL;
}

void materials_finish(scene *model)
{
    g_ptr_array_foreach(model->materials, finish, model);
}
