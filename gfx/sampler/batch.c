/*
 * Reads a texture for a batch of lookups. One loop turns coordinates into addresses and starts to
 * fetch the texels, and a second loads and filters them. Two short loops keep more pixels in flight
 * than one long one, and by the second the cache misses have overlapped. Both assume that a
 * lookup's four texels lie together, away from any edge.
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

/* With eight lanes or more, one permutation looks up a vector's levels, but only that many. */
#define TABLE_LEVELS (TSR_LANES < 8 ? TSR_MAX_LEVELS : TSR_LANES)

typedef struct level_table {
    tsr_vf vectors[4 * TABLE_LEVELS / TSR_LANES];
} level_table;

TSR_INLINE void tabulate_levels(const tsr_texture *texture, level_table *table)
{
    for (size_t level = 0; level < (TSR_LANES < 8 ? texture->level_count : 1); level += TSR_LANES) {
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
        __builtin_memcpy(table->vectors, columns, sizeof columns);
#endif
    }
}

TSR_INLINE void look_up_levels(const level_table *table, tsr_vi levels, tsr_vf columns[4])
{
#if TSR_LANES < 8
    const tsr_vi doubled = levels << 1;
    tsr_table_load((const float *)table->vectors, &doubled, 0, columns);
#else
    TSR_UNROLL
    for (size_t i = 0; i < 4; i++)
#if TSR_LANES == 8
        columns[i] = _mm256_permutevar8x32_ps(table->vectors[i], (tsr_raw)levels);
#else
        columns[i] = _mm512_permutexvar_ps((tsr_raw)levels, table->vectors[i]);
#endif
#endif
}

static void read_slot(const tsr_texture *texture, tsr_texel_slot *slot)
{
    slot->color = tsr_read_texture(texture, slot->request.u, slot->request.v, slot->request.level);
}

/* A 4x4 block's diagonal reaches nearly all the cache lines that the block does. */
TSR_INLINE void prefetch(const uint32_t *texels, const tsr_texel_slot *slot)
{
    const uint32_t *top = (const uint32_t *)&slot->address.top;
    const uint32_t *bottom = (const uint32_t *)&slot->address.bottom;
    TSR_UNROLL
    for (int lane = 0; lane < TSR_LANES; lane += 7) {
        __builtin_prefetch(texels + top[lane]);
        __builtin_prefetch(texels + bottom[lane]);
    }
}

/* Turns each slot's request into addresses, and lists it. One at an edge is read now instead. */
TSR_INLINE tsr_texel_slot **find_texels(const tsr_texture *texture, tsr_texel_slot *slots,
                                        uint32_t count, tsr_wrap wrap_u, tsr_wrap wrap_v,
                                        tsr_texel_slot **listed)
{
    level_table table;
    tabulate_levels(texture, &table);
    for (tsr_texel_slot *slot = slots; slot < slots + count; slot++) {
        if (tsr_slot_is_unused(slot))
            continue;
        const tsr_vi levels = slot->request.level >> 24;
        tsr_vf level[4];
        look_up_levels(&table, levels, level);
        const tsr_vi x = position_across(slot->request.u, wrap_u, level[FIXED_WIDTH]);
        const tsr_vi y = position_down(slot->request.v, wrap_v, level[FIXED_HEIGHT]);
        const tsr_vi texel = high_halves(x, y), last = tsr_bits_of(level[LAST_PAIR]);
        const tsr_vi first = tsr_bits_of(level[FIRST_TEXEL]);
        const tsr_vi steps = (last << 16) + 0x00020001; /* Of a column and of a row, as halves. */
        const tsr_vi width = tsr_vi_shift_right(steps, 16);

        /* A half is negative if the texel is before the level's start or after its last pair. */
        const tsr_vi outside = texel | tsr_halves_sub(last, texel),
                     unlisted = (TABLE_LEVELS - 1) - levels;
        if (__builtin_expect(
                tsr_any(tsr_vi_less(outside | outside << 16 | unlisted, tsr_vi_splat(0))), 0)) {
            if (tsr_any(tsr_vi_less(unlisted, tsr_vi_splat(0))))
                read_slot(texture, slot);
            else
                slot->color = read_wrapped(texture, (level_lanes){width, (last >> 16) + 2, first},
                                           x, y, wrap_u, wrap_v);
            continue;
        }
        slot->address.weights = weights_at(x, y);
        slot->address.top = first + tsr_halves_dot(texel, steps);
        slot->address.bottom = slot->address.top + width;
        *listed++ = slot;
    }
    return listed;
}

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

    tsr_texel_slot *listed[TSR_MOST_SLOTS], **end;
    if (texture->wrap_u == TSR_WRAP_REPEAT && texture->wrap_v == TSR_WRAP_REPEAT)
        end = find_texels(texture, slots, count, TSR_WRAP_REPEAT, TSR_WRAP_REPEAT, listed);
    else
        end = find_texels(texture, slots, count, texture->wrap_u, texture->wrap_v, listed);

    const uint32_t *texels = texture->texels;
    if (texture->widths[0] * texture->heights[0] > TEXELS_WORTH_PREFETCHING) {
        for (tsr_texel_slot **slot = listed; slot < end; slot++)
            prefetch(texels, *slot);
    }
    for (tsr_texel_slot **next = listed; next < end; next++) {
        tsr_texel_slot *slot = *next;
        slot->color = filter_pairs(load_pairs(texels, (const uint32_t *)&slot->address.top),
                                   load_pairs(texels, (const uint32_t *)&slot->address.bottom),
                                   slot->address.weights);
    }
}
