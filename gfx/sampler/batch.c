/*
 * Reads a texture for a batch of lookups, in short loops, which keep more pixels in flight than one
 * long one. The first turns coordinates into addresses, and the next starts to fetch the texels.
 * While they arrive, the few lookups at an edge or in a tiny level are read the slow way. The last
 * loop loads and filters the others, each of whose rows is two neighbouring texels.
 *
 * On a large triangle, a whole chunk of lookups mostly reads one level. The loops have a second
 * copy for that, in which the level's size is a constant and one address serves both rows.
 */
#include <tessera/internal/sampler.h>

#include "linear.h"
#include "wrap.h"

/* A level with more texels than this does not stay in the second-level cache. */
#define TEXELS_WORTH_PREFETCHING (256 * 256)

/* A word has a bit for each. The addresses of 64 of the widest would overrun a task's stack. */
#define CHUNK_SLOTS (TSR_LANES == 16 ? 32 : 64)

/* What a chunk's loops share. The last four are constants in the common copies. */
typedef struct chunk_reader {
    const tsr_texture *texture;
    const level_table *table;
    uint32_t level; /* Of every lookup, if there is `one_level`, and otherwise 0. */
    bool one_level;
    tsr_wrap wrap_u, wrap_v;
    bool as_light;
} chunk_reader;

typedef struct texel_addresses {
    tsr_vi weights;
    tsr_vi top, bottom; /* The left texel in each row. */
} texel_addresses;

TSR_INLINE bool any_negative_half(tsr_vi halves)
{
#if TSR_LANES == 8
    return (uint32_t)_mm256_movemask_epi8((tsr_raw)halves) & 0xaaaaaaaa;
#else
    return tsr_any(tsr_vi_less(halves | halves << 16, tsr_vi_splat(0)));
#endif
}

/*
 * Returns a bit for each slot at an edge or in a tiny level, whose addresses mean nothing. A
 * branch on that, or a store whose address waited for it, would stall the loop.
 */
TSR_INLINE uint64_t find_texels(chunk_reader reader, const tsr_texel_slot *slots, uint32_t count,
                                texel_addresses *addresses)
{
    level_lanes level = level_in_every_lane(reader.texture, reader.level);
    uint64_t at_edge = 0;
    for (size_t i = count; i-- > 0;) {
        at_edge <<= 1;
        if (tsr_slot_is_unused(&slots[i]))
            continue;
        if (!reader.one_level)
            level = look_up_levels(reader.table, slots[i].level >> 24, true);
        const position_lanes at =
            position_in(level, tsr_bits_as_vf(slots[i].u), tsr_bits_as_vf(slots[i].v),
                        reader.wrap_u, reader.wrap_v);
        const tsr_vi texel = high_halves(at.x, at.y);

        /* A half is negative if the texel is before the level's start or after its last pair. */
        const tsr_vi outside = texel | tsr_halves_sub(level.last_pair, texel);
        at_edge +=
            any_negative_half(reader.one_level ? outside : outside | sign_if_tiny(slots[i].level));

        addresses[i].weights = weights_at(at.x, at.y);
        addresses[i].top = tsr_halves_dot(texel, steps_of(level));
        if (!reader.one_level) {
            addresses[i].top += level.first_texel;
            addresses[i].bottom = addresses[i].top + tsr_vi_shift_right(steps_of(level), 16);
        }
    }
    return at_edge;
}

/* A 4x4 block's diagonal reaches nearly all the cache lines that the block does. */
TSR_INLINE void prefetch(const uint32_t *texels, const tsr_vi *indices)
{
    TSR_UNROLL
    for (int lane = 0; lane < TSR_LANES; lane += 7)
        __builtin_prefetch(texels + ((const uint32_t *)indices)[lane]);
}

#define SQUARES_AT_ONCE 8 /* Enough that the loads need not wait for their addresses. */

static void read_at_edges(const tsr_texture *texture, const level_table *table,
                          tsr_texel_slot *slots, uint64_t bits, bool as_light)
{
    const uint32_t *texels = texture->texels;
    while (bits) {
        texel_square squares[SQUARES_AT_ONCE];
        tsr_texel_slot *owners[SQUARES_AT_ONCE];
        size_t count = 0;
        for (; bits && count < SQUARES_AT_ONCE; bits &= bits - 1, count++) {
            const tsr_texel_slot *slot = owners[count] = &slots[__builtin_ctzll(bits)];
            find_square(texture, look_up_levels(table, slot->level >> 24, false),
                        tsr_bits_as_vf(slot->u), tsr_bits_as_vf(slot->v), &squares[count]);
        }
        for (size_t i = 0; i < count; i++) {
            const texel_square *own = &squares[i];
            owners[i]->color = as_light
                                   ? filter_pairs_as_light(load_row(texels, own, 0),
                                                           load_row(texels, own, 1), own->weights)
                                   : filter_square(texels, own);
        }
    }
}

/* With one level, both rows have the same addresses, and count from different texels. */
TSR_INLINE const tsr_vi *bottom_of(chunk_reader reader, const texel_addresses *addresses)
{
    return reader.one_level ? &addresses->top : &addresses->bottom;
}

TSR_INLINE void read_chunk(chunk_reader reader, tsr_texel_slot *slots, uint32_t count)
{
    texel_addresses addresses[CHUNK_SLOTS];
    const uint64_t at_edge = find_texels(reader, slots, count, addresses);
    uint64_t inside = UINT64_MAX >> (64 - count) & ~at_edge;
    for (uint32_t i = 0; TSR_LANES == 1 && i < count; i++)
        inside ^= (uint64_t)tsr_slot_is_unused(&slots[i]) << i;

    const tsr_texture *texture = reader.texture;
    const int32_t width = texture->widths[reader.level];
    const uint32_t *top_texels = texture->texels + texture->offsets[reader.level];
    const uint32_t *bottom_texels = top_texels + (reader.one_level ? width : 0);
    __asm__("" : "+r"(top_texels), "+r"(bottom_texels)); /* Or GCC adds the width to each index. */

    if (width * texture->heights[reader.level] > TEXELS_WORTH_PREFETCHING) {
        for (uint64_t bits = inside; bits; bits &= bits - 1) {
            const texel_addresses *own = &addresses[__builtin_ctzll(bits)];
            prefetch(top_texels, &own->top);
            prefetch(bottom_texels, bottom_of(reader, own));
        }
    }
    read_at_edges(texture, reader.table, slots, at_edge, reader.as_light);
    for (uint64_t bits = inside; bits; bits &= bits - 1) {
        const size_t i = (uint32_t)__builtin_ctzll(bits);
        const texel_addresses *own = &addresses[i];
        const texel_pairs top = load_pairs(top_texels, (const uint32_t *)&own->top);
        const texel_pairs bottom =
            load_pairs(bottom_texels, (const uint32_t *)bottom_of(reader, own));
        slots[i].color = reader.as_light ? filter_pairs_as_light(top, bottom, own->weights)
                                         : filter_pairs(top, bottom, own->weights);
    }
}

TSR_INLINE uint32_t first_lane(tsr_vi a)
{
    uint32_t first;
    __builtin_memcpy(&first, &a, sizeof first);
    return first;
}

TSR_INLINE bool reads_one_level(const tsr_texel_slot *slots, uint32_t count, uint32_t level)
{
    const tsr_vi first = tsr_vi_splat((int32_t)level << 24), zero = tsr_vi_splat(0);
    if (TSR_LANES == 1 || !tsr_all(tsr_vi_equal((slots[count - 1].level ^ first) >> 24, zero)))
        return false;
    tsr_vi differences = zero;
    for (const tsr_texel_slot *slot = slots; slot < slots + count; slot++)
        differences |= slot->level ^ first;
    return tsr_all(tsr_vi_equal(differences >> 24, zero));
}

TSR_INLINE void read_bilinear(const tsr_texture *texture, tsr_texel_slot *slots, uint32_t count,
                              tsr_wrap wrap_u, tsr_wrap wrap_v, bool as_light)
{
    level_table table;
    tabulate_levels(texture, &table);
    for (uint32_t done = 0; done < count; done += CHUNK_SLOTS) {
        const uint32_t size = count - done < CHUNK_SLOTS ? count - done : CHUNK_SLOTS;
        const uint32_t level = first_lane(slots[done].level) >> 24;
        if (reads_one_level(slots + done, size, level))
            read_chunk((chunk_reader){texture, &table, level, true, wrap_u, wrap_v, as_light},
                       slots + done, size);
        else
            read_chunk((chunk_reader){texture, &table, 0, false, wrap_u, wrap_v, as_light},
                       slots + done, size);
    }
}

static __attribute__((noinline)) void read_as_light(const tsr_texture *texture,
                                                    tsr_texel_slot *slots, uint32_t count)
{
    tsr_texture linear = *texture;
    for (size_t level = 1; level < TSR_MAX_LEVELS; level++)
        linear.offsets[level] += texture->linear_shift;
    read_bilinear(&linear, slots, count, texture->wrap_u, texture->wrap_v, true);
}

void tsr_read_slots(const tsr_texture *texture, tsr_texel_slot *slots, uint32_t count,
                    bool in_linear_light)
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
    } else if (in_linear_light) {
        read_as_light(texture, slots, count);
    } else if (texture->wrap_u == TSR_WRAP_REPEAT && texture->wrap_v == TSR_WRAP_REPEAT) {
        read_bilinear(texture, slots, count, TSR_WRAP_REPEAT, TSR_WRAP_REPEAT, false);
    } else {
        read_bilinear(texture, slots, count, texture->wrap_u, texture->wrap_v, false);
    }
}
