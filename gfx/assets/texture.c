/* The layout of a texture's levels, and the making of mipmaps. Sampling is in sampler/. */
#include <tessera/texture.h>

#include "../base/base.h"

/* Fills in every level's size and offset, and returns the texels in all of them. */
static size_t lay_out(tsr_texture *texture, uint32_t width, uint32_t height)
{
    *texture = (tsr_texture){0};
    if (width < 1 || height < 1 || width > TSR_MAX_TEXTURE_SIZE || height > TSR_MAX_TEXTURE_SIZE)
        return 0;

    size_t texels = 0;
    for (uint32_t level = 0; (width | height) >> level; level++) {
        texture->widths[level] = (int32_t)MAX(width >> level, 1);
        texture->heights[level] = (int32_t)MAX(height >> level, 1);
        texture->offsets[level] = (int32_t)texels;
        texture->level_count++;
        texels += (size_t)texture->widths[level] * (size_t)texture->heights[level];
    }
    return texels;
}

size_t tsr_texture_size(uint32_t width, uint32_t height)
{
    tsr_texture texture;
    return lay_out(&texture, width, height) * sizeof(uint32_t);
}

tsr_status tsr_texture_view(tsr_texture *texture, const uint32_t *texels, uint32_t width,
                            uint32_t height, uint32_t level_count)
{
    if (!texture || !texels)
        return TSR_ERROR_NULL_ARGUMENT;
    if (!lay_out(texture, width, height) || level_count > texture->level_count ||
        (uintptr_t)texels % 4)
        return TSR_ERROR_BAD_TEXTURE;
    texture->texels = texels;
    if (level_count)
        texture->level_count = level_count;
    return TSR_OK;
}

/* The two source texels either side of a smaller level's texel centre, and the second's share. */
typedef struct taps {
    size_t first, second;
    uint32_t weight; /* Of 256. */
} taps;

static taps find_taps(uint32_t index, uint32_t size, uint32_t source_size)
{
    uint32_t position = source_size == 2 * size
                            ? 512 * index + 128
                            : (uint32_t)((2ULL * index + 1) * source_size * 128 / size) - 128;
    return (taps){position >> 8, MIN((position >> 8) + 1, source_size - 1), position & 0xff};
}

static uint32_t resample(const uint32_t *top, const uint32_t *bottom, taps x, uint32_t y_weight)
{
    uint32_t color = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        uint32_t upper = ((top[x.first] >> shift) & 0xff) * (256 - x.weight) +
                         ((top[x.second] >> shift) & 0xff) * x.weight;
        uint32_t lower = ((bottom[x.first] >> shift) & 0xff) * (256 - x.weight) +
                         ((bottom[x.second] >> shift) & 0xff) * x.weight;
        /* Halves round to even, or every level would come out brighter than the last. */
        uint32_t sum = upper * (256 - y_weight) + lower * y_weight;
        color |= (sum + 0x7fff + ((sum >> 16) & 1)) >> 16 << shift;
    }
    return color;
}

static void make_level(const tsr_texture *texture, uint32_t *texels, uint32_t level)
{
    uint32_t width = (uint32_t)texture->widths[level];
    uint32_t height = (uint32_t)texture->heights[level];
    uint32_t source_width = (uint32_t)texture->widths[level - 1];
    const uint32_t *source = texels + texture->offsets[level - 1];
    uint32_t *out = texels + texture->offsets[level];

    for (uint32_t y = 0; y < height; y++) {
        taps rows = find_taps(y, height, (uint32_t)texture->heights[level - 1]);
        for (uint32_t x = 0; x < width; x++)
            *out++ =
                resample(source + rows.first * source_width, source + rows.second * source_width,
                         find_taps(x, width, source_width), rows.weight);
    }
}

static bool is_packed(const tsr_surface *image)
{
    return tsr_surface_is_native(image) &&
           (!image->pitch || image->pitch == image->width * sizeof(uint32_t));
}

tsr_status tsr_texture_init(tsr_texture *texture, void *memory, size_t size,
                            const tsr_surface *image)
{
    if (!image)
        return TSR_ERROR_NULL_ARGUMENT;
    if (!tsr_surface_is_valid(image) || (image->pixels == memory && !is_packed(image)))
        return TSR_ERROR_BAD_SURFACE;
    if (size < tsr_texture_size(image->width, image->height))
        return TSR_ERROR_MEMORY_TOO_SMALL;
    tsr_status status = tsr_texture_view(texture, memory, image->width, image->height, 0);
    if (status != TSR_OK)
        return status;

    uint32_t *texels = memory;
    if (image->pixels != memory) {
        for (uint32_t y = 0; y < image->height; y++)
            tsr_surface_read(image, 0, y, texels + (size_t)y * image->width, image->width);
    }
    for (uint32_t level = 1; level < texture->level_count; level++)
        make_level(texture, texels, level);
    return TSR_OK;
}

tsr_surface tsr_texture_image(const tsr_texture *texture)
{
    return (tsr_surface){(void *)texture->texels, .width = (uint32_t)texture->widths[0],
                         .height = (uint32_t)texture->heights[0]};
}
