/*
 * Four samples a pixel, each triangle shaded once. Sample 0 is shaded in place. A later sample that
 * repeats an earlier one's triangle copies its colour. The rest are gathered into full blocks.
 */
#include "tile.h"

static void copy_first_sample(tile_state *tile, size_t block)
{
    FOR_EACH_VECTOR(lane) {
        tsr_vi color = tsr_vi_load(tile->colors + first_word(0, block) + lane);
        TSR_UNROLL
        for (size_t s = 1; s < MAX_SAMPLES; s++)
            tsr_vi_store(tile->colors + first_word(s, block) + lane, color);
    }
}

static bool samples_agree(const tile_state *tile, size_t block)
{
    tsr_vm agree = tsr_every_lane();
    FOR_EACH_VECTOR(lane) {
        const uint32_t *ids = tile->ids + first_word(0, block) + lane;
        TSR_UNROLL
        for (size_t s = 1; s < MAX_SAMPLES; s++)
            agree &= tsr_vi_equal(tsr_vi_load(ids), tsr_vi_load(ids + first_word(s, 0)));
    }
    return tsr_all(agree);
}

static void gather_fragments(tile_state *tile, struct edge_block *edge)
{
    sample_edges *edges = &tile->edges;
    uint32_t *gathered_ids = tile->ids + TSR_FIRST_GATHERED_WORD;
    uint32_t count = edges->gathered;
    const size_t block = edge->block;
    uint32_t same[MAX_SAMPLES - 1][MAX_SAMPLES - 1] = {{0}};

    FOR_EACH_VECTOR(lane) {
        tsr_vi pixel = tsr_lane_numbers() + (int32_t)lane;
        tsr_vi position = positions_in(block, lane) | (pixel + (int32_t)first_word(0, block)) << 16;
        tsr_vi ids[MAX_SAMPLES] = {tsr_vi_load(tile->ids + first_word(0, block) + lane)};
        TSR_UNROLL
        for (size_t s = 1; s < MAX_SAMPLES; s++) {
            ids[s] = tsr_vi_load(tile->ids + first_word(s, block) + lane);
            uint32_t known = tsr_mask_bits(tsr_vi_equal(ids[s], tsr_vi_splat(0)));
            TSR_UNROLL
            for (size_t earlier = 0; earlier < s; earlier++) {
                uint32_t bits = tsr_mask_bits(tsr_vi_equal(ids[s], ids[earlier]));
                same[s - 1][earlier] |= bits << lane;
                known |= bits;
            }
            uint32_t fresh = known ^ TSR_ALL_LANES;
            tsr_store_selected(edges->positions + count, fresh,
                               position + (int32_t)(first_word(s, 0) << 16));
            count += tsr_store_selected(gathered_ids + count, fresh, ids[s]);
        }
    }
    TSR_UNROLL
    for (size_t i = 0; i < 9; i++)
        edge->same[i / 3][i % 3] = (uint16_t)same[i / 3][i % 3];
    edges->gathered = count;
}

static void copy_repeats(tile_state *tile, const struct edge_block *edge)
{
    FOR_EACH_VECTOR(lane) {
        uint32_t *words = tile->colors + first_word(0, edge->block) + lane;
        tsr_vi colors[MAX_SAMPLES] = {tsr_vi_load(words)};
        TSR_UNROLL
        for (size_t s = 1; s < MAX_SAMPLES; s++) {
            colors[s] = tsr_vi_load(words + first_word(s, 0));
            TSR_UNROLL
            for (size_t earlier = 0; earlier < s; earlier++)
                colors[s] = tsr_vi_select(tsr_mask_from_bits(edge->same[s - 1][earlier], lane),
                                          colors[earlier], colors[s]);
            tsr_vi_store(words + first_word(s, 0), colors[s]);
        }
    }
}

void shade_samples(tile_state *tile, bool all_blocks)
{
    sample_edges *edges = &tile->edges;
    uint16_t plain[TSR_CELL_BLOCKS];
    uint32_t plain_count = 0, edge_count = 0;
    for (uint32_t i = 0; i < tile->block_count; i++) {
        bool agree = samples_agree(tile, tile->blocks[i]);
        plain[plain_count] = edges->blocks[edge_count].block = tile->blocks[i];
        plain_count += agree;
        edge_count += !agree;
    }
    edges->count = edge_count;
    edges->gathered = 0;
    for (uint32_t i = 0; i < edge_count; i++) {
        copy_first_sample(tile, edges->blocks[i].block); /* The background, so far. */
        gather_fragments(tile, &edges->blocks[i]);
    }

    zero_bytes(tile->ids + TSR_FIRST_GATHERED_WORD + edges->gathered,
               TSR_BLOCK_PIXELS * sizeof *tile->ids);
    uint32_t count = tile->block_count;
    for (uint32_t i = 0; i < divide_up(edges->gathered, TSR_BLOCK_PIXELS); i++)
        tile->blocks[count++] = (uint16_t)(FIRST_GATHERED_BLOCK + i);
    shade_blocks(tile, 0, tile->blocks, count);

    for (uint32_t i = 0, end = edges->gathered; i < end; i++)
        tile->colors[edges->positions[i] >> 16] = tile->colors[TSR_FIRST_GATHERED_WORD + i];
    for (uint32_t i = 0; i < edge_count; i++)
        copy_repeats(tile, &edges->blocks[i]);
    for (uint32_t i = 0; all_blocks && i < plain_count; i++)
        copy_first_sample(tile, plain[i]);
}

void resolve_samples(tile_state *tile, bool all_blocks)
{
    const uint32_t count = all_blocks ? tile->block_count : tile->edges.count;
    for (uint32_t i = 0; i < count; i++) {
        const size_t block = all_blocks ? tile->blocks[i] : tile->edges.blocks[i].block;
        FOR_EACH_VECTOR(lane) {
            uint32_t *words = tile->colors + first_word(0, block) + lane;
            tsr_vi rb = tsr_vi_splat(0x00020002), ag = rb;
            TSR_UNROLL
            for (size_t s = 0; s < MAX_SAMPLES; s++) {
                tsr_vi color = tsr_vi_load(words + first_word(s, 0));
                rb += color & 0x00ff00ff;
                ag += tsr_halves_high_bytes(color);
            }
            tsr_vi_store(words, (rb >> 2 & 0x00ff00ff) | (ag << 6 & ~0x00ff00ff));
        }
    }
}
