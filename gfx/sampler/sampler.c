/*
 * Texture filtering. It receives coordinates and mip levels from a shader, and gives filtered
 * colours, in 16-bit fixed point so that one instruction handles two channels. There is a general
 * path for one vector, and a faster one for a batch of bilinear lookups.
 */
#include <tessera/internal/sampler.h>
#include <tessera/internal/table.h>
#include <tessera/vmath.h>

/* Texel positions have seven fraction bits, and count from the first texel's centre. */
#define TEXEL_BITS 7
#define HALF_TEXEL 64

/* Brings a coordinate into 0..1. */
TSR_INLINE tsr_vf wrap_coordinate(tsr_vf u, tsr_wrap wrap)
{
    if (wrap == TSR_WRAP_REPEAT)
        return u - tsr_vf_nearest(u - 0.5f);
    if (wrap == TSR_WRAP_MIRROR)
        return tsr_vf_abs(u - 2.0f * tsr_vf_nearest(u * 0.5f));
    return tsr_vf_clamp(u, 0, 1);
}

/* Brings a texel that is one step outside back in. Whatever a NaN gave ends up inside too. */
TSR_INLINE tsr_vi wrap_texel(tsr_vi x, tsr_vi size, tsr_wrap wrap)
{
    const tsr_vi zero = tsr_vi_splat(0);
    if (wrap == TSR_WRAP_REPEAT)
        x = tsr_vi_select(tsr_vi_less(x, zero), x + size,
                          tsr_vi_select(tsr_vi_less(x, size), x, x - size));
    return tsr_vi_min(tsr_vi_max(x, zero), size - 1);
}

/* Each half moves from `a` toward `b`. */
TSR_INLINE tsr_vi mix_halves(tsr_vi a, tsr_vi b, tsr_vi weight)
{
    return tsr_halves_add(a, tsr_halves_weigh(tsr_halves_sub(b, a), weight));
}

/* Filters two pairs of texels by the fraction bits of a position. */
TSR_INLINE tsr_vi bilinear(const tsr_vi top[2], const tsr_vi bottom[2], tsr_vi x, tsr_vi y)
{
    const int32_t low = 0x00ff00ff;
    tsr_vi across = tsr_halves_weight(x), down = tsr_halves_weight(y);
    tsr_vi rb = mix_halves(mix_halves(top[0] & low, top[1] & low, across),
                           mix_halves(bottom[0] & low, bottom[1] & low, across), down);
    tsr_vi ag = mix_halves(
        mix_halves(tsr_halves_high_bytes(top[0]), tsr_halves_high_bytes(top[1]), across),
        mix_halves(tsr_halves_high_bytes(bottom[0]), tsr_halves_high_bytes(bottom[1]), across),
        down);
    return rb | ag << 8;
}

TSR_INLINE tsr_vi texel_position(tsr_vf u, tsr_wrap wrap, tsr_vf fixed_size)
{
    return tsr_round_to_vi(wrap_coordinate(u, wrap) * fixed_size) - HALF_TEXEL;
}

/* Each lane's level. */
typedef struct level_lanes {
    tsr_vi width, height, first;
} level_lanes;

/* Reads at positions that may be at the level's edges. */
TSR_INLINE tsr_vi read_wrapped(const tsr_texture *texture, level_lanes level, tsr_vi x, tsr_vi y,
                               tsr_wrap wrap_u, tsr_wrap wrap_v)
{
    tsr_vi texels[2][2];
    TSR_UNROLL
    for (int i = 0; i < 2; i++) {
        tsr_vi row = wrap_texel((y >> TEXEL_BITS) + i, level.height, wrap_v);
        TSR_UNROLL
        for (int k = 0; k < 2; k++) {
            tsr_vi column = wrap_texel((x >> TEXEL_BITS) + k, level.width, wrap_u);
            texels[i][k] = tsr_gather(texture->texels,
                                      level.first + tsr_halves_dot(row, level.width) + column);
        }
    }
    return bilinear(texels[0], texels[1], x, y);
}

static tsr_vi read_level(const tsr_texture *texture, tsr_vf u, tsr_vf v, tsr_vi level)
{
    tsr_vi width = tsr_gather(texture->widths, level);
    tsr_vi height = tsr_gather(texture->heights, level);
    tsr_vi first = tsr_gather(texture->offsets, level);
    tsr_vi x = texel_position(u, texture->wrap_u, tsr_to_vf(width << TEXEL_BITS));
    tsr_vi y = texel_position(v, texture->wrap_v, tsr_to_vf(height << TEXEL_BITS));

    if (texture->filter == TSR_FILTER_NEAREST) {
        tsr_vi row = wrap_texel((y + HALF_TEXEL) >> TEXEL_BITS, height, texture->wrap_v);
        tsr_vi column = wrap_texel((x + HALF_TEXEL) >> TEXEL_BITS, width, texture->wrap_u);
        return tsr_gather(texture->texels, first + tsr_halves_dot(row, width) + column);
    }
    return read_wrapped(texture, (level_lanes){width, height, first}, x, y, texture->wrap_u,
                        texture->wrap_v);
}

tsr_vi tsr_read_levels(const tsr_texture *texture, tsr_vf u, tsr_vf v, tsr_vf level)
{
    tsr_vi fixed =
        tsr_round_to_vi(tsr_vf_clamp(level, 0, (float)texture->level_count - 1) * 128.0f);
    tsr_vi fine = read_level(texture, u, v, fixed >> 7);
    tsr_vi coarse = read_level(texture, u, v, (fixed + 127) >> 7);
    tsr_vi weight = tsr_halves_weight(fixed);
    return mix_halves(fine & 0x00ff00ff, coarse & 0x00ff00ff, weight) |
           mix_halves(tsr_halves_high_bytes(fine), tsr_halves_high_bytes(coarse), weight) << 8;
}

tsr_vi tsr_read_texture(const tsr_texture *texture, tsr_vf u, tsr_vf v, tsr_vi level)
{
    if (texture->filter != TSR_FILTER_TRILINEAR)
        return read_level(texture, u, v, level >> 24);
    tsr_vf exact = tsr_vf_log2(tsr_bits_as_vf(level + TSR_LEVEL_BIAS)) * 0.5f;
    return tsr_read_levels(texture, u, v, exact);
}

static void read_slot(const tsr_texture *texture, tsr_texel_slot *slot)
{
    slot->color =
        tsr_read_texture(texture, tsr_bits_as_vf(slot->x), tsr_bits_as_vf(slot->y), slot->level);
}

/* A row for each level: its width and height in fixed point, its width, and its first texel. */
static void tabulate_levels(const tsr_texture *texture, float *table)
{
    for (size_t level = 0; level < TSR_MAX_LEVELS; level += TSR_LANES) {
        tsr_vi width = tsr_vi_load(texture->widths + level);
        tsr_vi height = tsr_vi_load(texture->heights + level);
        const tsr_vf columns[4] = {tsr_to_vf(width << TEXEL_BITS), tsr_to_vf(height << TEXEL_BITS),
                                   tsr_bits_as_vf(width),
                                   tsr_bits_as_vf(tsr_vi_load(texture->offsets + level))};
        tsr_table_store(table, level, columns);
    }
}

/* Turns each slot's coordinates into addresses, and lists it. One at an edge is read now. */
TSR_INLINE uint32_t find_texels(const tsr_texture *texture, tsr_texel_slot *slots, uint32_t count,
                                tsr_wrap wrap_u, tsr_wrap wrap_v, uint16_t *listed)
{
    float levels[TSR_TABLE_FLOATS] TSR_ALIGNED;
    tabulate_levels(texture, levels);

    uint32_t inside = 0;
    for (uint32_t i = 0; i < count; i++) {
        tsr_texel_slot *slot = &slots[i];
        if (tsr_slot_is_unused(slot))
            continue;
        tsr_vf level[4];
        const tsr_vi doubled = (slot->level >> 24) << 1;
        tsr_table_load(levels, &doubled, 0, level);
        tsr_vi x = texel_position(tsr_bits_as_vf(slot->x), wrap_u, level[0]);
        tsr_vi y = texel_position(tsr_bits_as_vf(slot->y), wrap_v, level[1]);
        tsr_vi column = x >> TEXEL_BITS, row = y >> TEXEL_BITS;
        tsr_vi width = tsr_bits_of(level[2]);
        tsr_vi height = tsr_round_to_vi(level[1]) >> TEXEL_BITS;

        tsr_vi beyond = column | row | (width - 2 - column) | (height - 2 - row);
        if (__builtin_expect(tsr_any(tsr_vi_less(beyond, tsr_vi_splat(0))), 0)) {
            slot->color = read_wrapped(texture, (level_lanes){width, height, tsr_bits_of(level[3])},
                                       x, y, wrap_u, wrap_v);
            continue;
        }
        slot->x = x;
        slot->y = y;
        slot->top = tsr_bits_of(level[3]) + column + tsr_halves_dot(row, width);
        slot->bottom = slot->top + width;
        listed[inside++] = (uint16_t)i;
    }
    return inside;
}

/* A 4x4 block's diagonal reaches nearly all the cache lines that the block does. */
TSR_INLINE void prefetch(const uint32_t *texels, const tsr_texel_slot *slot)
{
    const int32_t *top = (const int32_t *)&slot->top;
    const int32_t *bottom = (const int32_t *)&slot->bottom;
    TSR_UNROLL
    for (int lane = 0; lane < TSR_LANES; lane += 5) {
        __builtin_prefetch(texels + top[lane]);
        __builtin_prefetch(texels + bottom[lane]);
    }
}

/* Short loops, one after the other, keep more pixels in flight than one long loop would. */
void tsr_read_slots(const tsr_texture *texture, tsr_texel_slot *slots, uint32_t count)
{
    if (!texture || texture->filter != TSR_FILTER_BILINEAR) {
        for (tsr_texel_slot *slot = slots; slot < slots + count; slot++) {
            if (!texture)
                slot->color = tsr_vi_splat(-1);
            else if (!tsr_slot_is_unused(slot))
                read_slot(texture, slot);
        }
        return;
    }

    uint16_t listed[TSR_MOST_SLOTS];
    const uint32_t inside =
        texture->wrap_u == TSR_WRAP_REPEAT && texture->wrap_v == TSR_WRAP_REPEAT
            ? find_texels(texture, slots, count, TSR_WRAP_REPEAT, TSR_WRAP_REPEAT, listed)
            : find_texels(texture, slots, count, texture->wrap_u, texture->wrap_v, listed);

    const uint32_t *texels = texture->texels;
    for (uint32_t i = 0; i < inside; i++)
        prefetch(texels, &slots[listed[i]]);
    for (uint32_t i = 0; i < inside; i++) {
        tsr_texel_slot *slot = &slots[listed[i]];
        tsr_vi top[2], bottom[2];
        tsr_gather_pairs(texels, (const int32_t *)&slot->top, top);
        tsr_gather_pairs(texels, (const int32_t *)&slot->bottom, bottom);
        slot->color = bilinear(top, bottom, slot->x, slot->y);
    }
}
