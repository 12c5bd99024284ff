/* Gives each lane the size and place of the mip level that it reads. */
#ifndef GFX_SAMPLER_LEVELS_H
#define GFX_SAMPLER_LEVELS_H

#include <tessera/internal/table.h>
#include <tessera/texture.h>

#include "bilinear.h"

typedef struct level_lanes {
    tsr_vf fixed_width, fixed_height; /* With TEXEL_BITS of fraction. */
    tsr_vi last_pair; /* The last column and row that have another after them, as halves. */
    tsr_vi first_texel;
} level_lanes;

TSR_INLINE level_lanes make_levels(tsr_vi width, tsr_vi height, tsr_vi first_texel)
{
    return (level_lanes){tsr_to_vf(width << TEXEL_BITS), tsr_to_vf(height << TEXEL_BITS),
                         ((width - 2) & 0xffff) | (height - 2) << 16, first_texel};
}

TSR_INLINE level_lanes level_in_every_lane(const tsr_texture *texture, uint32_t level)
{
    return make_levels(tsr_vi_splat(texture->widths[level]), tsr_vi_splat(texture->heights[level]),
                       tsr_vi_splat(texture->offsets[level]));
}

/* As halves: a column is 1 texel on, and a row is the width, which is the last pair + 2. */
TSR_INLINE tsr_vi steps_of(level_lanes level)
{
    return (level.last_pair << 16) + (2 << 16 | 1);
}

/* ---- A table of all a texture's levels, for lanes that differ ---- */

/* One permutation looks up a vector's levels, but only among this many. The rest are tiny. */
#define QUICK_LEVELS (TSR_LANES < 8 ? TSR_MAX_LEVELS : TSR_LANES)

typedef struct level_table {
    tsr_vf vectors[4 * TSR_MAX_LEVELS / TSR_LANES];
} level_table;

TSR_INLINE void tabulate_levels(const tsr_texture *texture, level_table *table)
{
    for (size_t level = 0; level < (TSR_LANES < 8 ? texture->level_count : TSR_MAX_LEVELS);
         level += TSR_LANES) {
        const level_lanes own =
            make_levels(tsr_vi_load(texture->widths + level), tsr_vi_load(texture->heights + level),
                        tsr_vi_load(texture->offsets + level));
        const tsr_vf columns[4] = {own.fixed_width, own.fixed_height, tsr_bits_as_vf(own.last_pair),
                                   tsr_bits_as_vf(own.first_texel)};
#if TSR_LANES < 8
        tsr_table_store((float *)table->vectors, level, columns);
#else
        TSR_UNROLL
        for (size_t i = 0; i < 4; i++)
            table->vectors[level / TSR_LANES * 4 + i] = columns[i];
#endif
    }
}

TSR_INLINE level_lanes look_up_levels(const level_table *table, tsr_vi levels, bool only_quick)
{
    (void)only_quick;
    tsr_vf columns[4];
#if TSR_LANES < 8
    const tsr_vi doubled = levels << 1;
    tsr_table_load((const float *)table->vectors, &doubled, 0, columns);
#else
    TSR_UNROLL
    for (size_t i = 0; i < 4; i++) {
#if TSR_LANES == 8
        columns[i] = _mm256_permutevar8x32_ps(table->vectors[i], (tsr_raw)levels);
        if (!only_quick)
            columns[i] =
                tsr_vf_select(tsr_vi_less(levels, tsr_vi_splat(QUICK_LEVELS)), columns[i],
                              _mm256_permutevar8x32_ps(table->vectors[4 + i], (tsr_raw)levels));
#else
        columns[i] = _mm512_permutexvar_ps((tsr_raw)levels, table->vectors[i]);
#endif
    }
#endif
    return (level_lanes){columns[0], columns[1], tsr_bits_of(columns[2]), tsr_bits_of(columns[3])};
}

/* Negative for a lookup's level that is not among the quick ones: those have bit 3 set. */
TSR_INLINE tsr_vi sign_if_tiny(tsr_vi level)
{
    return QUICK_LEVELS == 8 ? (level >> 24) << (31 - 3) : tsr_vi_splat(0);
}

#endif
