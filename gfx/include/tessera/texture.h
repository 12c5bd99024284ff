/* Mipmapped images of any size, in the caller's memory. */
#ifndef TESSERA_TEXTURE_H
#define TESSERA_TEXTURE_H

#include "status.h"
#include "surface.h"

#ifdef __cplusplus
extern "C" {
#endif

#define TSR_MAX_TEXTURE_SIZE 16384
#define TSR_MAX_LEVELS 16

typedef enum tsr_wrap {
    TSR_WRAP_REPEAT,
    TSR_WRAP_CLAMP,
    TSR_WRAP_MIRROR,
} tsr_wrap;

typedef enum tsr_filter {
    TSR_FILTER_BILINEAR, /* Four texels of the nearest level. */
    TSR_FILTER_NEAREST,  /* One texel of the nearest level. */
    TSR_FILTER_TRILINEAR,
} tsr_filter;

/*
 * Levels lie end to end, largest first, with packed rows of 0xAARRGGBB. UV (0, 0) is the top-left
 * corner. The wrap and filter fields are the caller's to change; a copy shares the texels.
 */
typedef struct tsr_texture {
    tsr_wrap wrap_u, wrap_v;
    tsr_filter filter;

    /* Set by tsr_texture_init or tsr_texture_view, which also reset the three above. Read only. */
    const uint32_t *texels;
    uint32_t level_count;
    int32_t widths[TSR_MAX_LEVELS], heights[TSR_MAX_LEVELS], offsets[TSR_MAX_LEVELS];

    /* A model's texture may have a second set of the smaller levels, made in linear light. */
    int32_t linear_shift; /* The texels by which those lie further on. */
} tsr_texture;

/* Bytes for an image and all its levels, or 0 if the size is out of range. */
size_t tsr_texture_size(uint32_t width, uint32_t height);

/*
 * Copies an image into `memory` (4-byte aligned) and makes its mipmaps. An image that already lies
 * packed at the start of `memory` stays in place: that is how a render target becomes a texture.
 */
tsr_status tsr_texture_init(tsr_texture *texture, void *memory, size_t size,
                            const tsr_surface *image);

/* Describes levels that already exist, without touching them. `level_count` 0 means all. */
tsr_status tsr_texture_view(tsr_texture *texture, const uint32_t *texels, uint32_t width,
                            uint32_t height, uint32_t level_count);

/* The largest level as a surface, for tsr_draw_image. Do not draw on it. */
tsr_surface tsr_texture_image(const tsr_texture *texture);

#ifdef __cplusplus
}
#endif

#endif
