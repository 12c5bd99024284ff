/* The functions and facts that make up a shader: the arguments of TSR_SHADER. Include shader.h. */
#ifndef TESSERA_SHADER_SOURCE_H
#define TESSERA_SHADER_SOURCE_H

#include "pixel.h"
#include "vertex.h"

typedef struct tsr_shader_source {
    /* Returns the clip-space position, and writes `varyings` values. */
    tsr_vf4 (*vertex)(const tsr_vertices *in, tsr_vf *varyings);
    uint32_t varyings; /* At most TSR_MAX_VARYINGS. */

    /* The position is model_to_clip x the mesh's, so the mesh's own bounds may be used to cull. */
    bool rigid;

    /*
     * Returns 0xAARRGGBB, and cannot discard. It runs once for each triangle that shows in a pixel,
     * and also for the alpha test if there is no `coverage`.
     */
    tsr_vi (*pixel)(const tsr_pixels *in);

    /* For masked materials: which pixels to keep. NULL: those whose alpha reaches the cutoff. */
    tsr_vm (*coverage)(const tsr_pixels *in);

    /* Optional. Asks for texels. Which texture each lookup reads must not vary within a draw. */
    void (*locate)(const tsr_pixels *in, tsr_lookup *lookups);
    uint32_t lookups; /* At most TSR_MAX_LOOKUPS. */

    uint32_t variant; /* A constant for the functions, so that one source makes several shaders. */

    /*
     * No function reads tsr_pixel_x or tsr_pixel_y. Then a flat triangle, whose corners have the
     * same varyings, has one colour, and may be shaded just once in a tile, visible or not.
     */
    bool positionless;

    /*
     * Values that are constant over a triangle, and so cost nothing to interpolate. After its
     * varyings, the vertex function writes this many for the front and then as many for the back.
     * They count toward TSR_MAX_VARYINGS, and their bits are passed on untouched.
     */
    uint32_t facet_values;

    /* Its colours are sRGB values of light, and are blended as light, not as they are stored. */
    bool in_linear_light;

    uint32_t flat_varyings; /* A bit for each that a flat pipeline takes from the first vertex. */
} tsr_shader_source;

#endif
