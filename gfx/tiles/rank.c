/*
 * Ids are in the order of arrival, and include hidden triangles. Shading wants only the visible
 * ones, with each draw's together: their numbers in that order are their ranks.
 */
#include "tile.h"

/* Sets the rank of each visible id to 1, and of the others to 0. */
static void mark_visible(tile_state *tile, const uint32_t *ids)
{
    uint16_t *ranks = tile->ranks;
    for (uint32_t id = 0; id < tile->id_count; id += 2 * TSR_LANES)
        tsr_vi_store(ranks + id, tsr_vi_splat(0));
    for (uint32_t bits = tile->unwritten; bits; bits &= bits - 1)
        ranks[tile->covers.ids[__builtin_ctz(bits)]] = 1;
    for (uint32_t i = 0; i < tile->whole.count; i++)
        ranks[tile->whole.lowest[i]] = 1;
    for (uint32_t i = 0; i < tile->mixed.count; i++) {
        const uint32_t *own = ids + first_word(0, tile->mixed.blocks[i]);
        TSR_UNROLL
        for (size_t pixel = 0; pixel < TSR_BLOCK_PIXELS; pixel++)
            ranks[own[pixel]] = 1;
    }
    ranks[0] = 0;
}

/* Ranks the visible ids from 1, with the stretches in submission order, and lists their keys. */
static void rank_visible(tile_state *tile)
{
    const int32_t *keys = tile->keys;
    uint16_t *ranks = tile->ranks;
    const uint32_t count = tile->stretch_count;
    tile->stretches[count] = (uint16_t)tile->id_count;
    for (uint32_t i = 0; i < count; i++) {
        tile->sort_order[i] = (uint16_t)i;
        tile->sort_keys[i] = (uint32_t)keys[tile->stretches[i]];
    }
    tsr_sort_by_key(tile->sort_order, count, tile->sort_keys);

    size_t next = 1;
    for (uint32_t i = 0; i < count; i++) {
        const uint16_t *stretch = &tile->stretches[tile->sort_order[i]];
        for (size_t id = stretch[0], end = stretch[1]; id < end; id++) {
            const size_t visible = ranks[id];
            tile->ranked_keys[next] = keys[id];
            ranks[id] = (uint16_t)next;
            next += visible;
        }
    }
    tile->ranked_keys[next] = NO_KEY;
}

static void replace_ids_by_ranks(tile_state *tile, uint32_t *ids)
{
    for (uint32_t bits = tile->unwritten; bits; bits &= bits - 1)
        tile->covers.ids[__builtin_ctz(bits)] = tile->ranks[tile->covers.ids[__builtin_ctz(bits)]];
    for (uint32_t i = 0; i < tile->whole.count; i++)
        tile->whole.lowest[i] = (int32_t)tile->ranks[tile->whole.lowest[i]];
    for (uint32_t i = 0; i < tile->mixed.count; i++) {
        uint32_t *own = ids + first_word(0, tile->mixed.blocks[i]);
        TSR_UNROLL
        for (size_t pixel = 0; pixel < TSR_BLOCK_PIXELS; pixel++)
            own[pixel] = tile->ranks[own[pixel]];
    }
}

/*
 * Ranking visits each pixel of the mixed blocks twice. It is quicker to let the ids stand for
 * ranks, and to build the hidden triangles' planes too, if the draws are together and those are
 * few. The weights come from timing.
 */
static bool is_worth_ranking(const tile_state *tile)
{
    return tile->stretch_count > 2 || tile->id_count > 3 * tile->mixed.count +
                                                           tile->whole.count / 16 +
                                                           count_bits(tile->unwritten) + 4;
}

const int32_t *rank_triangles(tile_state *tile, uint32_t *ids)
{
    if (!is_worth_ranking(tile)) {
        tile->keys[tile->id_count] = NO_KEY;
        return tile->keys;
    }
    mark_visible(tile, ids);
    rank_visible(tile);
    replace_ids_by_ranks(tile, ids);
    return tile->ranked_keys;
}
