/*
 * Ids are in order of arrival, and many belong to triangles that were hidden later. Shading wants
 * only the visible triangles, with each draw's together, so that it builds no useless planes and
 * enters each shader once. This gives those triangles their ranks. It also parts the blocks that
 * show one triangle, whose planes a shader can broadcast, from those that mix several.
 */
#include "rank.h"

#include "../base/sort.h"

static void queue_blocks(ranked_image *ranked, const id_image *image)
{
    const uint16_t *blocks = image->blocks;
    const uint32_t *buffer = image->ids[0];
    uint32_t wholes = 0, mixes = 0;
    for (uint32_t i = 0, count = image->block_count; i < count; i++) {
        const uint16_t block = blocks[i];
        const uint32_t *ids = buffer + word_of_block(block);
        tsr_vm same = tsr_every_lane();
        FOR_EACH_VECTOR(lane)
            same &= tsr_vi_equal(tsr_vi_load(ids + lane), tsr_vi_splat((int32_t)ids[0]));
        const bool whole = tsr_all(same), background = ids[0] == 0;

        /* Writing to both queues and advancing one avoids a branch that cannot be predicted. */
        ranked->whole.ids[wholes] = ranked->mixed.ids[mixes] = ids;
        ranked->whole.blocks[wholes] = ranked->mixed.blocks[mixes] = block;
        wholes += whole & !background;
        mixes += !whole;
    }
    ranked->whole.count = wholes;
    ranked->mixed.count = mixes;
}

/* A gathered block's pixels lie anywhere, which only the path for mixed blocks allows. */
static void queue_gathered_blocks(block_queue *mixed, const uint32_t *ids, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++, mixed->count++) {
        mixed->ids[mixed->count] = ids + word_of_block(i);
        mixed->blocks[mixed->count] = (uint16_t)(TSR_FIRST_GATHERED_BLOCK + i);
    }
}

static void mark_visible(const ranked_image *ranked, id_tables *by_id, const id_image *image)
{
    uint8_t *visible = by_id->is_visible;
    for (uint32_t id = 0; id < image->triangles->id_count; id += sizeof(tsr_vi))
        tsr_vi_store(visible + id, tsr_vi_splat(0));
    for (uint32_t bits = image->regions_with_cover; bits; bits &= bits - 1)
        visible[image->cover_ids[__builtin_ctz(bits)]] = 1;
    for (uint32_t i = 0; i < ranked->whole.count; i++)
        visible[*ranked->whole.ids[i]] = 1;
    for (uint32_t i = 0; i < ranked->mixed.count; i++) {
        const uint32_t *ids = ranked->mixed.ids[i];
        TSR_UNROLL
        for (size_t pixel = 0; pixel < TSR_BLOCK_PIXELS; pixel++)
            visible[ids[pixel]] = 1;
    }
}

/* Takes the draws' ranges of ids in submission order, and numbers the marked ids in them. */
static void number_visible(ranked_image *ranked, id_tables *by_id, const triangle_table *table)
{
    const uint32_t count = table->draw_start_count;
    for (uint32_t i = 0; i < count; i++) {
        ranked->sort_order[i] = (uint16_t)i;
        ranked->sort_keys[i] = (uint32_t)table->keys[table->draw_starts[i]];
    }
    tsr_sort_by_key(ranked->sort_order, count, ranked->sort_keys);

    by_id->rank_of_id[0] = 0;
    size_t next = 1;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t start = ranked->sort_order[i];
        const size_t end = start + 1 < count ? table->draw_starts[start + 1] : table->id_count;
        for (size_t id = table->draw_starts[start]; id < end; id++) {
            ranked->visible_keys[next] = table->keys[id];
            by_id->rank_of_id[id] = (uint16_t)next;
            next += by_id->is_visible[id];
        }
    }
    ranked->visible_keys[next] = NO_KEY;
}

/* With no table, each triangle's rank is its id. */
TSR_INLINE void write_ranks(ranked_image *ranked, const id_image *image, const uint16_t *table)
{
    for (uint32_t bits = image->regions_with_cover; bits; bits &= bits - 1) {
        const uint32_t region = (uint32_t)__builtin_ctz(bits), id = image->cover_ids[region];
        ranked->cover_ranks[region] = table ? table[id] : id;
    }
    for (uint32_t i = 0, count = ranked->whole.count; i < count; i++) {
        const uint32_t id = *ranked->whole.ids[i];
        ranked->whole.next_rank[i] = (int32_t)(table ? table[id] : id);
    }
    for (uint32_t i = 0, count = ranked->mixed.count; i < count; i++) {
        const uint32_t *ids = ranked->mixed.ids[i];
        ranked->mixed.next_rank[i] = 1; /* Until a run has looked. */
        if (!table) {
            FOR_EACH_VECTOR(lane)
                tsr_vi_store(ranked->mixed_ranks[i] + lane, tsr_vi_load(ids + lane));
            continue;
        }
        TSR_UNROLL
        for (size_t pixel = 0; pixel < TSR_BLOCK_PIXELS; pixel++)
            ranked->mixed_ranks[i][pixel] = table[ids[pixel]];
    }
}

/*
 * Leaving the hidden triangles out visits each pixel of the mixed blocks twice. Building their
 * planes is quicker, if they are few and the draws are together. The weights come from timing.
 */
static bool is_worth_sorting(const ranked_image *ranked, const triangle_table *table)
{
    return table->draw_start_count > 2 ||
           table->id_count > 3 * ranked->mixed.count + ranked->whole.count / 16 +
                                 count_bits(ranked->regions_with_cover) + 4;
}

const int32_t *rank_image(ranked_image *ranked, id_tables *by_id, const id_image *image,
                          const uint32_t *gathered_ids, uint32_t gathered_blocks)
{
    ranked->regions_with_cover = image->regions_with_cover;
    queue_blocks(ranked, image);
    queue_gathered_blocks(&ranked->mixed, gathered_ids, gathered_blocks);
    if (!is_worth_sorting(ranked, image->triangles)) {
        write_ranks(ranked, image, NULL);
        return image->triangles->keys;
    }
    mark_visible(ranked, by_id, image);
    number_visible(ranked, by_id, image->triangles);
    write_ranks(ranked, image, by_id->rank_of_id);
    return ranked->visible_keys;
}
