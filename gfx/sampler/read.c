/*
 * Reads a texture for one vector of pixels, with any filter and wrapping. It receives coordinates
 * and mip levels from a shader, and gives colours. batch.c is quicker, and falls back on this.
 */
#include <tessera/internal/sampler.h>

#include "wrap.h"

static tsr_vi read_level(const tsr_texture *texture, tsr_vf u, tsr_vf v, tsr_vi number)
{
    const level_lanes level =
        make_levels(tsr_gather(texture->widths, number), tsr_gather(texture->heights, number),
                    tsr_gather(texture->offsets, number));
    if (texture->filter != TSR_FILTER_NEAREST) {
        texel_square square;
        find_square(texture, level, u, v, &square);
        return filter_square(texture->texels, &square);
    }
    const position_lanes at = position_in(level, u, v, texture->wrap_u, texture->wrap_v);
    const tsr_vi nearest = high_halves(at.x + (HALF_TEXEL - ROUND_ACROSS), at.y + HALF_TEXEL);
    return tsr_gather(texture->texels,
                      level.first_texel +
                          tsr_halves_dot(wrap_texel(texture, level, nearest), steps_of(level)));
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
