/*
 * Reads a texture for a batch of lookups, in short loops, which keep more pixels in flight than one
 * long one. The first turns coordinates into addresses, and the next starts to fetch the texels.
 * While they arrive, the few lookups at an edge or in a tiny level are read the slow way. The last
 * loop loads and filters the others, each of whose rows is two neighbouring texels.
 */
#include <tessera/internal/table.h>

#include "wrap.h"

/* A texture with more texels than this does not stay in the second-level cache. */
#define TEXELS_WORTH_PREFETCHING (256 * 256)

/* What each mip level's lookups need. */
enum {
    FIXED_WIDTH,
    FIXED_HEIGHT,
    LAST_PAIR, /* The last column and row that have another after them, as halves. */
    FIRST_TEXEL,
};

/* One permutation looks up a vector's levels, but only among this many. The rest are tiny. */
#define QUICK_LEVELS (TSR_LANES < 8 ? TSR_MAX_LEVELS : TSR_LANES)

typedef struct level_table {
    tsr_vf vectors[4 * TSR_MAX_LEVELS / TSR_LANES];
} level_table;

TSR_INLINE void tabulate_levels(const tsr_texture *texture, level_table *table)
{
    for (size_t level = 0; level < (TSR_LANES < 8 ? texture->level_count : TSR_MAX_LEVELS);
         level += TSR_LANES) {
        const tsr_vi width = tsr_vi_load(texture->widths + level),
                     height = tsr_vi_load(texture->heights + level);
        const tsr_vf columns[4] = {
            [FIXED_WIDTH] = tsr_to_vf(width << TEXEL_BITS),
            [FIXED_HEIGHT] = tsr_to_vf(height << TEXEL_BITS),
            [LAST_PAIR] = tsr_bits_as_vf(((width - 2) & 0xffff) | (height - 2) << 16),
            [FIRST_TEXEL] = tsr_bits_as_vf(tsr_vi_load(texture->offsets + level))};
#if TSR_LANES < 8
        tsr_table_store((float *)table->vectors, level, columns);
#else
        TSR_UNROLL
        for (size_t i = 0; i < 4; i++)
            table->vectors[level / TSR_LANES * 4 + i] = columns[i];
#endif
    }
}

TSR_INLINE void look_up_levels(const level_table *table, tsr_vi levels, bool only_quick,
                               tsr_vf columns[4])
{
    (void)only_quick;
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
}

/* Where a lookup falls in its level. */
typedef struct place_lanes {
    tsr_vi x, y;
    tsr_vi last_pair, first_texel;
} place_lanes;

TSR_INLINE place_lanes place_of(const level_table *table, const tsr_texel_slot *slot,
                                bool only_quick, tsr_wrap wrap_u, tsr_wrap wrap_v)
{
    tsr_vf level[4];
    look_up_levels(table, slot->level >> 24, only_quick, level);
    return (place_lanes){position_across(tsr_bits_as_vf(slot->u), wrap_u, level[FIXED_WIDTH]),
                         position_down(tsr_bits_as_vf(slot->v), wrap_v, level[FIXED_HEIGHT]),
                         tsr_bits_of(level[LAST_PAIR]), tsr_bits_of(level[FIRST_TEXEL])};
}

/* Negative for a lookup's level that is not among the quick ones: those have bit 3 set. */
TSR_INLINE tsr_vi sign_if_tiny(tsr_vi level)
{
    return QUICK_LEVELS == 8 ? (level >> 24) << (31 - 3) : tsr_vi_splat(0);
}

TSR_INLINE bool any_negative_half(tsr_vi halves)
{
#if TSR_LANES == 8
    return (uint32_t)_mm256_movemask_epi8((tsr_raw)halves) & 0xaaaaaaaa;
#else
    return tsr_any(tsr_vi_less(halves | halves << 16, tsr_vi_splat(0)));
#endif
}

#define CHUNK_SLOTS 32 /* A word has a bit for each. */

typedef struct texel_addresses {
    tsr_vi weights;
    tsr_vi top, bottom; /* The left texel in each row. */
} texel_addresses;

/*
 * Returns a bit for each slot at an edge or in a tiny level, whose addresses mean nothing. A
 * branch on that, or a store whose address waited for it, would stall the loop.
 */
TSR_INLINE uint32_t find_texels(const level_table *table, const tsr_texel_slot *slots,
                                uint32_t count, tsr_wrap wrap_u, tsr_wrap wrap_v,
                                texel_addresses *addresses)
{
    uint32_t at_edge = 0;
    for (size_t i = count; i-- > 0;) {
        at_edge <<= 1;
        if (tsr_slot_is_unused(&slots[i]))
            continue;
        const place_lanes place = place_of(table, &slots[i], true, wrap_u, wrap_v);
        const tsr_vi texel = high_halves(place.x, place.y);

        /* A half is negative if the texel is before the level's start or after its last pair. */
        const tsr_vi outside = texel | tsr_halves_sub(place.last_pair, texel);
        at_edge += any_negative_half(outside | sign_if_tiny(slots[i].level));

        /* As halves: a column is 1 texel on, and a row is the width, which is the last pair + 2. */
        const tsr_vi steps = (place.last_pair << 16) + (2 << 16 | 1);
        const tsr_vi top = place.first_texel + tsr_halves_dot(texel, steps);
        addresses[i] = (texel_addresses){weights_at(place.x, place.y), top,
                                         top + tsr_vi_shift_right(steps, 16)};
    }
    return at_edge;
}

/* A 4x4 block's diagonal reaches nearly all the cache lines that the block does. */
TSR_INLINE void prefetch(const uint32_t *texels, const texel_addresses *addresses)
{
    const uint32_t *top = (const uint32_t *)&addresses->top;
    const uint32_t *bottom = (const uint32_t *)&addresses->bottom;
    TSR_UNROLL
    for (int lane = 0; lane < TSR_LANES; lane += 7) {
        __builtin_prefetch(texels + top[lane]);
        __builtin_prefetch(texels + bottom[lane]);
    }
}

TSR_INLINE void read_at_edge(const tsr_texture *texture, const level_table *table,
                             tsr_texel_slot *slot, tsr_wrap wrap_u, tsr_wrap wrap_v)
{
    const place_lanes place = place_of(table, slot, false, wrap_u, wrap_v);
    const level_lanes level = {((place.last_pair << 16) >> 16) + 2, (place.last_pair >> 16) + 2,
                               place.first_texel};
    slot->color = read_wrapped(texture, level, place.x, place.y, wrap_u, wrap_v);
}

TSR_INLINE void read_chunk(const tsr_texture *texture, const level_table *table,
                           tsr_texel_slot *slots, uint32_t count, tsr_wrap wrap_u, tsr_wrap wrap_v)
{
    uint32_t used = UINT32_MAX >> (CHUNK_SLOTS - count);
    for (uint32_t i = 0; TSR_LANES == 1 && i < count; i++)
        used ^= (uint32_t)tsr_slot_is_unused(&slots[i]) << i;
    texel_addresses addresses[CHUNK_SLOTS];
    const uint32_t at_edge = find_texels(table, slots, count, wrap_u, wrap_v, addresses);

    const uint32_t *texels = texture->texels;
    if (texture->widths[0] * texture->heights[0] > TEXELS_WORTH_PREFETCHING) {
        for (uint32_t bits = used & ~at_edge; bits; bits &= bits - 1)
            prefetch(texels, &addresses[__builtin_ctz(bits)]);
    }
    for (uint32_t bits = used & at_edge; bits; bits &= bits - 1)
        read_at_edge(texture, table, &slots[__builtin_ctz(bits)], wrap_u, wrap_v);
    for (uint32_t bits = used & ~at_edge; bits; bits &= bits - 1) {
        const size_t i = (uint32_t)__builtin_ctz(bits);
        slots[i].color = filter_pairs(load_pairs(texels, (const uint32_t *)&addresses[i].top),
                                      load_pairs(texels, (const uint32_t *)&addresses[i].bottom),
                                      addresses[i].weights);
    }
}

TSR_INLINE void read_bilinear(const tsr_texture *texture, tsr_texel_slot *slots, uint32_t count,
                              tsr_wrap wrap_u, tsr_wrap wrap_v)
{
    level_table table;
    tabulate_levels(texture, &table);
    for (uint32_t done = 0; done < count; done += CHUNK_SLOTS)
        read_chunk(texture, &table, slots + done,
                   count - done < CHUNK_SLOTS ? count - done : CHUNK_SLOTS, wrap_u, wrap_v);
}

void tsr_read_slots(const tsr_texture *texture, tsr_texel_slot *slots, uint32_t count)
{
    if (!texture) {
        for (tsr_texel_slot *slot = slots; slot < slots + count; slot++)
            slot->color = tsr_vi_splat(-1);
    } else if (texture->filter != TSR_FILTER_BILINEAR) {
        for (tsr_texel_slot *slot = slots; slot < slots + count; slot++) {
            if (!tsr_slot_is_unused(slot))
                slot->color = tsr_read_texture(texture, tsr_bits_as_vf(slot->u),
                                               tsr_bits_as_vf(slot->v), slot->level);
        }
    } else if (texture->wrap_u == TSR_WRAP_REPEAT && texture->wrap_v == TSR_WRAP_REPEAT) {
        read_bilinear(texture, slots, count, TSR_WRAP_REPEAT, TSR_WRAP_REPEAT);
    } else {
        read_bilinear(texture, slots, count, texture->wrap_u, texture->wrap_v);
    }
}
