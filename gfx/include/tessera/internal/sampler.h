/* NOT PART OF THE API: the library's texture filtering, which the functions of sample.h call. */
#ifndef TESSERA_INTERNAL_SAMPLER_H
#define TESSERA_INTERNAL_SAMPLER_H

#include "../simd.h"
#include "../texture.h"

/*
 * A lookup's `level` is the bits of the float rho^2, less this, where rho is the texels that a
 * pixel crosses. That leaves the nearest mip level in the top byte.
 */
#define TSR_LEVEL_BIAS (126 << 23)

/* Each reads one vector at once, at a lookup's level or between two levels. */
tsr_vi tsr_read_texture(const tsr_texture *texture, tsr_vf u, tsr_vf v, tsr_vi level)
    TSR_SIMD_SYMBOL(tsr_read_texture);
tsr_vi tsr_read_levels(const tsr_texture *texture, tsr_vf u, tsr_vf v, tsr_vf level)
    TSR_SIMD_SYMBOL(tsr_read_levels);

/*
 * One lookup for a vector of pixels. It holds floats as their bits, so that the compiler knows that
 * storing one changes no plane.
 */
typedef struct tsr_texel_slot {
    tsr_vi u, v, level;
    tsr_vi color; /* What was read. */
} tsr_texel_slot;

#define TSR_MOST_SLOTS (512 / TSR_LANES) /* For one lookup. */

/* Scalar code skips the pixels that are not covered, and marks their slots. */
TSR_INLINE bool tsr_slot_is_unused(const tsr_texel_slot *slot)
{
    return TSR_LANES == 1 && tsr_any(tsr_vi_less(slot->level, tsr_vi_splat(0)));
}

/* Turns each slot's coordinates and level into its colour. With no texture, that is white. */
void tsr_read_slots(const tsr_texture *texture, tsr_texel_slot *slots, uint32_t count,
                    bool in_linear_light) TSR_SIMD_SYMBOL(tsr_read_slots);

#endif
