#include "paint.h"

#include "core/fail.h"
#include "core/memory.h"
#include "random.h"

uint32_t paint_hue(uint32_t index)
{
    static const uint32_t hues[PAINT_HUES] = {0xfff4586a, 0xfffb8f4b, 0xfffccf5c, 0xff62d394,
                                              0xff27bcc9, 0xff4a84f0, 0xffa66bea};
    return hues[index % PAINT_HUES];
}

uint32_t paint_wheel(float turns)
{
    float position = (turns - tsr_floor(turns)) * PAINT_HUES;
    uint32_t index = (uint32_t)position;
    return paint_mix(paint_hue(index), paint_hue(index + 1), position - (float)index);
}

uint32_t paint_mix(uint32_t a, uint32_t b, float amount)
{
    uint32_t weight = amount <= 0 ? 0 : amount >= 1 ? 256 : (uint32_t)(amount * 256);
    uint32_t mixed = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        uint32_t sum = (a >> shift & 255) * (256 - weight) + (b >> shift & 255) * weight;
        mixed |= (sum + 128) >> 8 << shift;
    }
    return mixed;
}

tsr_color paint_color(uint32_t color, float alpha)
{
    return (tsr_color){(float)(color >> 16 & 255) / 255, (float)(color >> 8 & 255) / 255,
                       (float)(color & 255) / 255, alpha};
}

const tsr_color *paint_new_color(uint32_t color, float alpha)
{
    tsr_color *kept = memory_allocate(sizeof *kept);
    *kept = paint_color(color, alpha);
    return kept;
}

tsr_texture *paint_texture(uint32_t width, uint32_t height, paint_function *function,
                           const void *parameters)
{
    size_t size = tsr_texture_size(width, height);
    tsr_texture *texture = memory_allocate(sizeof *texture + size);
    uint32_t *texels = (uint32_t *)(texture + 1);

    for (uint32_t y = 0; y < height; y++)
        for (uint32_t x = 0; x < width; x++)
            texels[y * width + x] = function(((float)x + 0.5f) / (float)width,
                                             ((float)y + 0.5f) / (float)height, parameters);

    tsr_surface image = {.pixels = texels, .width = width, .height = height};
    tsr_status status = tsr_texture_init(texture, texels, size, &image);
    if (status != TSR_OK)
        fail("cannot make a procedural texture: %s", tsr_status_text(status));
    return texture;
}

typedef struct pattern {
    uint32_t cells, a, b;
} pattern;

static uint32_t checks_texel(float u, float v, const void *parameters)
{
    const pattern *checks = parameters;
    uint32_t column = (uint32_t)(u * (float)checks->cells);
    uint32_t row = (uint32_t)(v * (float)checks->cells);
    return (column + row) % 2 ? checks->b : checks->a;
}

tsr_texture *paint_checks(uint32_t size, uint32_t cells, uint32_t a, uint32_t b)
{
    return paint_texture(size, size, checks_texel, &(pattern){cells, a, b});
}

static bool in_grout(float position)
{
    float within = position - tsr_floor(position);
    return within < 1.0f / 32 || within > 31.0f / 32;
}

static uint32_t tiles_texel(float u, float v, const void *parameters)
{
    const pattern *tiles = parameters;
    float x = u * (float)tiles->cells;
    float y = v * (float)tiles->cells;
    if (in_grout(x) || in_grout(y))
        return tiles->b;
    return paint_mix(tiles->a, tiles->b,
                     0.25f * random_noise(tsr_floor(x), tsr_floor(y), tiles->cells, 0));
}

tsr_texture *paint_tiles(uint32_t size, uint32_t cells, uint32_t tile, uint32_t grout)
{
    return paint_texture(size, size, tiles_texel, &(pattern){cells, tile, grout});
}

static uint32_t clouds_texel(float u, float v, const void *parameters)
{
    const pattern *clouds = parameters;
    float sum = 0;
    for (uint32_t octave = 0; octave < 4; octave++) {
        uint32_t period = clouds->cells << octave;
        sum += random_noise(u * (float)period, v * (float)period, period, octave) /
               (float)(1u << octave);
    }
    return paint_mix(clouds->a, clouds->b, sum / 1.875f);
}

tsr_texture *paint_clouds(uint32_t size, uint32_t cells, uint32_t a, uint32_t b)
{
    return paint_texture(size, size, clouds_texel, &(pattern){cells, a, b});
}
