/* The demos' colours and procedural textures. A colour is 0xAARRGGBB. */
#ifndef DEMOS_COMMON_PAINT_H
#define DEMOS_COMMON_PAINT_H

#include <tessera/material.h>

#define PAINT_NIGHT 0xff0e1322u
#define PAINT_SLATE 0xff2a3550u
#define PAINT_IVORY 0xfff4ecdcu
#define PAINT_HUES 7

/* Colours that suit each other: coral, amber, gold, jade, teal, blue and violet, then again. */
uint32_t paint_hue(uint32_t index);

/* A smooth loop through those hues, once round for each whole number. */
uint32_t paint_wheel(float turns);

/* From `a` at 0 to `b` at 1, alpha included. */
uint32_t paint_mix(uint32_t a, uint32_t b, float amount);

/* A colour as a material's factor, with the given alpha. */
tsr_color paint_color(uint32_t color, float alpha);

/* The same in new memory, for a material that is made once. */
const tsr_color *paint_new_color(uint32_t color, float alpha);

/* The colour at the centre of a texel, for u and v between 0 and 1. */
typedef uint32_t paint_function(float u, float v, const void *parameters);

/* A new mipmapped texture. Its wrap and filter are the caller's to change. */
tsr_texture *paint_texture(uint32_t width, uint32_t height, paint_function *function,
                           const void *parameters);

/* Square textures, `size` texels and `cells` features across, that repeat without a seam. */
tsr_texture *paint_checks(uint32_t size, uint32_t cells, uint32_t a, uint32_t b);
tsr_texture *paint_tiles(uint32_t size, uint32_t cells, uint32_t tile, uint32_t grout);
tsr_texture *paint_clouds(uint32_t size, uint32_t cells, uint32_t a, uint32_t b);

#endif
