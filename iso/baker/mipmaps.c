#include "mipmaps.h"

#include <math.h>

/*
 * A second set of levels adds a quarter to an image. It is kept if a share of its texels differs
 * visibly, as in fine detail, or if one level differs much on average, as in a coarse pattern.
 */
#define VISIBLE_STEP 8
#define WORTHWHILE_SHARE 0.02
#define WORTHWHILE_MEAN_STEP 12

#define LIGHT_STEPS 65535

static uint16_t light_of[256];
static uint8_t value_of[LIGHT_STEPS + 1];

static void fill_tables(void)
{
    for (int light = 0; light <= LIGHT_STEPS; light++)
        value_of[light] = (uint8_t)lrintf(255 * scene_encode_srgb((float)light / LIGHT_STEPS));
    for (int value = 0; value < 256; value++) {
        double c = value / 255.0;
        light_of[value] = (uint16_t)lrint(
            LIGHT_STEPS * (c < 0.04045 ? c / 12.92 : pow((c + 0.055) / 1.055, 2.4)));
    }
}

/* The bilinear mix, as light, at a texel of the next level. Its alpha is left out. */
static uint32_t resample(const uint32_t *source, const tsr_texture *plain, uint32_t level, int x,
                         int y)
{
    int width = plain->widths[level - 1], height = plain->heights[level - 1];
    float u = (x + 0.5f) * width / plain->widths[level] - 0.5f;
    float v = (y + 0.5f) * height / plain->heights[level] - 0.5f;
    float sums[3] = {0};
    for (int tap = 0; tap < 4; tap++) {
        int column = (int)u + tap % 2, row = (int)v + tap / 2;
        float weight = (1 - fabsf(u - column)) * (1 - fabsf(v - row));
        uint32_t texel = source[(size_t)MIN(row, height - 1) * width + MIN(column, width - 1)];
        for (int i = 0; i < 3; i++)
            sums[i] += weight * light_of[texel >> 8 * i & 0xff];
    }
    uint32_t color = 0;
    for (int i = 0; i < 3; i++)
        color |= (uint32_t)value_of[MIN(lrintf(sums[i]), LIGHT_STEPS)] << 8 * i;
    return color;
}

static int largest_step(uint32_t a, uint32_t b)
{
    int step = 0;
    for (int shift = 0; shift < 24; shift += 8)
        step = MAX(step, abs((int)(a >> shift & 0xff) - (int)(b >> shift & 0xff)));
    return step;
}

static uint32_t *make_linear_levels(const tsr_texture *plain, size_t texel_count)
{
    size_t total = texel_count - plain->offsets[1], differing = 0;
    g_autofree uint32_t *levels = g_new0(uint32_t, total);
    const uint32_t *source = plain->texels;
    bool worthwhile = false;
    for (uint32_t level = 1; level < plain->level_count; level++) {
        const uint32_t *usual = plain->texels + plain->offsets[level];
        uint32_t *out = levels + plain->offsets[level] - plain->offsets[1];
        int width = plain->widths[level], count = width * plain->heights[level];
        int64_t steps = 0;
        for (int i = 0; i < count; i++) {
            out[i] = (usual[i] & 0xff000000) | resample(source, plain, level, i % width, i / width);
            int step = largest_step(out[i], usual[i]);
            steps += step;
            differing += step > VISIBLE_STEP;
        }
        worthwhile |= steps > (int64_t)WORTHWHILE_MEAN_STEP * count;
        source = out;
    }
    return worthwhile || differing > WORTHWHILE_SHARE * total ? g_steal_pointer(&levels) : NULL;
}

typedef struct mipmap_job {
    scene_image **images;
    uint32_t largest_side;
} mipmap_job;

static void make_levels(void *argument, size_t index)
{
    const mipmap_job *job = argument;
    scene_image *image = job->images[index];
    if (!image->is_used)
        return;
    if (memcmp(image->texels, image->texels + 1, 4 * ((size_t)image->width * image->height - 1)) ==
        0)
        image->width = image->height = 1; /* One colour all over. */

    tsr_texture levels;
    tsr_texture_init(
        &levels, image->texels, tsr_texture_size(image->width, image->height),
        &(tsr_surface){.pixels = image->texels, .width = image->width, .height = image->height});
    size_t first = 0;
    while ((uint32_t)MAX(levels.widths[first], levels.heights[first]) > job->largest_side)
        first++;
    image->width = levels.widths[first];
    image->height = levels.heights[first];
    size_t size = tsr_texture_size(image->width, image->height);
    memmove(image->texels, image->texels + levels.offsets[first], size);
    image->texels = g_realloc(image->texels, size);

    tsr_texture_view(&levels, image->texels, image->width, image->height, 0);
    if (image->is_color && levels.level_count > 1)
        image->linear_levels = make_linear_levels(&levels, size / 4);
}

void mipmaps_make(scene *model, uint32_t largest_side)
{
    for (guint i = 0; i < model->meshes->len; i++) {
        const scene_material *material = ((scene_mesh *)model->meshes->pdata[i])->material;
        for (int kind = 0; kind < MAP_KINDS; kind++) {
            scene_image *image = material->maps[kind].image;
            if (!image)
                continue;
            image->is_used = true;
            image->is_color |= !material->unlit && (kind == MAP_BASE || kind == MAP_EMISSIVE);
        }
    }
    fill_tables();
    worker_for(model->images->len, make_levels,
               &(mipmap_job){(scene_image **)model->images->pdata, largest_side});
}
