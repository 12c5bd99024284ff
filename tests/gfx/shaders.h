/* Shaders written as a user would write them. */
#ifndef TESTS_GFX_SHADERS_H
#define TESTS_GFX_SHADERS_H

#include <tessera/material.h>

/* Moves vertices by up to WAVE_HEIGHT in y. It has the most varyings and lookups there can be. */
#define WAVE_HEIGHT 0.25f
extern const tsr_shader wave_shader;

/* Red and green are the pixel's x and y, blue the instance, and alpha 0x80 on a back face. */
extern const tsr_shader position_shader;

/* The top 24 bits of a float, chosen by the `probe` that the uniforms of the material point to. */
typedef enum probe {
    PROBE_VALUE, /* The first custom attribute. */
    PROBE_DX,
    PROBE_DY,
} probe;
extern const tsr_shader probe_shader;

/* White, and moved along x by the float in the pass's uniforms. */
extern const tsr_shader sliding_shader;

/* White and rigid, but with its depth halved. */
extern const tsr_shader biased_shader;

#endif
