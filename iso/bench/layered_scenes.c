#include "layered_scenes.h"

#include "demos/common/paint.h"
#include "demos/common/random.h"
#include "draft.h"

/* The width of a pixel of a 1920x1080 frame, at a distance of 1 from the eye. */
#define PIXEL (1.1547f / 1080)

scene scene_sheets(uint32_t count, tsr_alpha_mode alpha_mode, bool graded)
{
    draft list = draft_begin(count);
    for (uint32_t i = 0; i < count; i++) {
        draft_move(&list, (tsr_vec3){0, 0, (float)i / (float)count - 1}, x_axis, 90);
        shape_grid(list.shapes, 12, 8, 1, 1);
        for (uint32_t corner = 0; graded && corner < list.shapes->vertex_count; corner++)
            list.shapes->vertices[corner].color = paint_hue(i + corner);
        draft_add(&list, (tsr_material){.base_color = paint_new_color(
                                            graded ? PAINT_IVORY : paint_hue(i), 0.2f),
                                        .alpha_mode = alpha_mode});
    }
    return draft_finish_head_on(&list);
}

static uint32_t with_alpha(uint32_t color, float alpha)
{
    return paint_mix(color & 0xffffff, color, alpha);
}

static void add_square(draft *list, float side)
{
    float h = side / 2;
    shape_quad(list->shapes, (tsr_vec3){-h, -h, 0}, (tsr_vec3){h, -h, 0}, (tsr_vec3){h, h, 0},
               (tsr_vec3){-h, h, 0});
}

static tsr_texture *paint_cutout(uint32_t size, paint_function *function)
{
    tsr_texture *texture = paint_texture(size, size, function, NULL);
    texture->wrap_u = texture->wrap_v = TSR_WRAP_CLAMP;
    return texture;
}

/* ---- Sprites ---- */

static uint32_t puff_texel(float u, float v, const void *parameters)
{
    (void)parameters;
    float inside = MAX(1 - 4 * ((u - 0.5f) * (u - 0.5f) + (v - 0.5f) * (v - 0.5f)), 0);
    float billow =
        0.65f * random_noise(6 * u, 6 * v, 6, 1) + 0.35f * random_noise(16 * u, 16 * v, 16, 2);
    return with_alpha(paint_mix(0xff909090, 0xffffffff, billow), inside * (0.1f + 0.5f * billow));
}

/* From -1 to 1, and most often near 0. */
static float random_central(random_source *source)
{
    float first = random_between(source, -0.5f, 0.5f);
    return first + random_between(source, -0.5f, 0.5f);
}

/* Parallel sprites, all within the view. Lengths are in pixels of a 1920x1080 frame. */
static scene cloud(uint32_t count, float reach, float smallest, float largest, bool shuffled)
{
    draft list = draft_begin(1);
    random_source source = {3};
    for (uint32_t i = 0; i < count; i++) {
        float z = shuffled ? random_between(&source, -1, 1) : 2 * (float)i / (float)count - 1;
        float pixel = PIXEL * (HEAD_ON_DISTANCE - z);
        float x = reach * pixel * random_central(&source);
        float y = reach / 2 * pixel * random_central(&source);
        draft_move(&list, (tsr_vec3){x, y, z}, z_axis, random_between(&source, 0, 360));
        list.shapes->color = paint_wheel(random_between(&source, 0, 1));
        add_square(&list, pixel * random_between(&source, smallest, largest));
    }
    draft_add(&list, (tsr_material){.texture = paint_cutout(128, puff_texel),
                                    .alpha_mode = TSR_ALPHA_BLEND,
                                    .unlit = true});
    return draft_finish_head_on(&list);
}

scene scene_smoke(void)
{
    return cloud(800, 760, 100, 250, false);
}

scene scene_sprites(uint32_t count)
{
    return cloud(count, 400, 175, 175, true);
}

/* ---- Leaves ---- */

/* A frond: leaflets that slant out from a stalk, within a pointed outline. */
static uint32_t frond_texel(float u, float v, const void *parameters)
{
    (void)parameters;
    float across = __builtin_fabsf(u - 0.5f);
    float leaflet = 0.5f + 0.5f * tsr_cos(2 * TSR_PI * 5 * (v + 0.6f * across));
    float half_width = 0.48f * tsr_sin(TSR_PI * v) * (0.3f + 0.7f * tsr_sqrt(leaflet));
    float shade = 0.6f * leaflet + 0.4f * random_noise(12 * u, 12 * v, 12, 3);
    return with_alpha(paint_mix(0xff5c8a48, 0xffc4e89c, shade), 0.5f + 40 * (half_width - across));
}

scene scene_foliage(void)
{
    draft list = draft_begin(1);
    random_source source = {4};
    for (uint32_t i = 0; i < 500; i++) {
        float x = 2.8f * random_central(&source);
        float y = 1.6f * random_central(&source);
        float z = random_between(&source, -1.5f, 0.7f);
        tsr_vec3 axis = tsr_vec3_add(random_direction(&source), z_axis);
        draft_move(&list, (tsr_vec3){x, y, z}, tsr_vec3_normalize(axis),
                   random_between(&source, 0, 360));
        list.shapes->color = paint_mix(0xff70c8a0, 0xffffe878, random_between(&source, 0, 1));
        add_square(&list, random_between(&source, 0.6f, 1.1f));
    }
    draft_add(&list, (tsr_material){.texture = paint_cutout(256, frond_texel),
                                    .alpha_mode = TSR_ALPHA_MASK,
                                    .double_sided = true});
    return draft_finish_head_on(&list);
}
