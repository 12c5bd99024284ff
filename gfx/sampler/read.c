/*
 * Reads a texture for one vector of pixels, with any filter and wrapping. It receives coordinates
 * and mip levels from a shader, and gives colours. batch.c is quicker, and falls back on this.
 */
#include <tessera/vmath.h>

#include "wrap.h"

static tsr_vi read_level(const tsr_texture *texture, tsr_vf u, tsr_vf v, tsr_vi level)
{
    tsr_vi width = tsr_gather(texture->widths, level);
    tsr_vi height = tsr_gather(texture->heights, level);
    tsr_vi first = tsr_gather(texture->offsets, level);
    tsr_vi x = position_across(u, texture->wrap_u, tsr_to_vf(width << TEXEL_BITS));
    tsr_vi y = position_down(v, texture->wrap_v, tsr_to_vf(height << TEXEL_BITS));

    if (texture->filter == TSR_FILTER_NEAREST) {
        tsr_vi row = wrap_texel((y + HALF_TEXEL) >> TEXEL_BITS, height, texture->wrap_v);
        tsr_vi column =
            wrap_texel((x + (HALF_TEXEL - ROUND_ACROSS)) >> TEXEL_BITS, width, texture->wrap_u);
        return tsr_gather(texture->texels, first + tsr_halves_dot(row, width) + column);
    }
    return read_wrapped(texture, (level_lanes){width, height, first}, x, y, texture->wrap_u,
                        texture->wrap_v);
}

/* Two channels, each in the low byte of a half. The results are in the high bytes. */
TSR_INLINE tsr_vi mix_halves(tsr_vi a, tsr_vi b, tsr_vi share_of_256)
{
    const tsr_vi share = share_of_256 | share_of_256 << 16;
    return tsr_halves_add((a << 8) + 0x00800080, tsr_halves_mul(tsr_halves_sub(b, a), share));
}

tsr_vi tsr_read_levels(const tsr_texture *texture, tsr_vf u, tsr_vf v, tsr_vf level)
{
    const int32_t low = 0x00ff00ff;
    const tsr_vi fixed =
        tsr_round_to_vi(tsr_vf_clamp(level, 0, (float)texture->level_count - 1) * 256.0f);
    const tsr_vi fine = read_level(texture, u, v, fixed >> 8);
    const tsr_vi coarse = read_level(texture, u, v, (fixed + 255) >> 8);
    return tsr_halves_high_bytes(mix_halves(fine & low, coarse & low, fixed & 255)) |
           (mix_halves(tsr_halves_high_bytes(fine), tsr_halves_high_bytes(coarse), fixed & 255) &
            ~low);
}

tsr_vi tsr_read_texture(const tsr_texture *texture, tsr_vf u, tsr_vf v, tsr_vi level)
{
    if (texture->filter != TSR_FILTER_TRILINEAR)
        return read_level(texture, u, v, level >> 24);
    tsr_vf exact = tsr_vf_log2(tsr_bits_as_vf(level + TSR_LEVEL_BIAS)) * 0.5f;
    return tsr_read_levels(texture, u, v, exact);
}
