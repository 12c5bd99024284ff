/* Deferred shading of a plane of ids: a run of triangles at a time, each pixel once. */
#include "tile.h"

#define NO_RANK INT32_MAX

/* Sorts the blocks by whether one triangle owns them. */
static void queue_blocks(tile_state *tile, const uint32_t *ids, const uint16_t *blocks,
                         uint32_t count)
{
    uint32_t wholes = 0, mixes = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint16_t block = blocks[i];
        const uint32_t *own = ids + first_word(0, block);
        const uint32_t id = own[0];
        tsr_vm same = tsr_every_lane();
        FOR_EACH_VECTOR(lane)
            same &= tsr_vi_equal(tsr_vi_load(own + lane), tsr_vi_splat((int32_t)id));
        /* A gathered block's pixels lie anywhere, which only the mixed path allows. */
        const bool whole = tsr_all(same) & (block < TSR_CELL_BLOCKS);

        tile->whole.lowest[wholes] = (int32_t)id;
        tile->whole.blocks[wholes] = tile->mixed.blocks[mixes] = block;
        wholes += whole & (id != 0);
        mixes += !whole;
    }
    tile->whole.count = wholes;
    tile->mixed.count = mixes;
    for (uint32_t i = 0; i < mixes; i += TSR_LANES)
        tsr_vi_store(tile->mixed.lowest + i, tsr_vi_splat(1)); /* Until a run has looked. */
}

/* The 16 entries of a queue from `first` that wait for a rank below `end`. */
TSR_INLINE uint32_t waiting(const block_queue *queue, uint32_t first, uint32_t end)
{
    uint32_t bits = 0;
    FOR_EACH_VECTOR(lane)
        bits |= tsr_mask_bits(tsr_vi_less(tsr_vi_load(queue->lowest + first + lane),
                                          tsr_vi_splat((int32_t)end)))
                << lane;
    return bits & ((1U << MIN(queue->count - first, 16)) - 1);
}

/* Lists the blocks of the covered regions that the run owns, or fills them if it is flat. */
static uint32_t list_covered_blocks(tile_state *tile, const shading_run *run)
{
    uint32_t count = 0;
    for (uint32_t bits = tile->unwritten; bits; bits &= bits - 1) {
        const uint32_t region = (uint32_t)__builtin_ctz(bits), rank = tile->covers.ids[region];
        if (rank < run->first || rank >= run->end)
            continue;
        const uint32_t offset = (rank - run->first) * run->stride;
        if (run->is_flat) {
            fill_region(tile->colors, region, tile->flat_colors[offset]);
            tile->stats.fragments_shaded += (uint64_t)REGION_SIZE * REGION_SIZE;
            continue;
        }
        TSR_UNROLL
        for (uint32_t i = 0; i < REGION_BLOCKS; i++)
            tile->spans[count++] = (tsr_span){(uint16_t)block_in_region(region, i), 0xffff, offset};
    }
    return count;
}

static void shade_whole_blocks(tile_state *tile, shading_run *run)
{
    block_queue *queue = &tile->whole;
    const uint32_t first = run->first, end = run->end, stride = run->stride;
    uint32_t count = list_covered_blocks(tile, run);
    for (uint32_t base = 0; base < queue->count; base += 16) {
        warm_target(tile);
        for (uint32_t bits = waiting(queue, base, end); bits; bits &= bits - 1) {
            uint32_t i = base + (uint32_t)__builtin_ctz(bits);
            tile->spans[count++] =
                (tsr_span){queue->blocks[i], 0xffff, ((uint32_t)queue->lowest[i] - first) * stride};
            queue->lowest[i] = NO_RANK;
        }
    }
    tile->stats.fragments_shaded += (uint64_t)count * TSR_BLOCK_PIXELS;
    shade_run(tile, run, count);
}

static void shade_mixed_blocks(tile_state *tile, shading_run *run, const uint32_t *ranks)
{
    block_queue *queue = &tile->mixed;
    const tsr_vi first = tsr_vi_splat((int32_t)run->first), end = tsr_vi_splat((int32_t)run->end);
    const tsr_vi stride = tsr_vi_splat((int32_t)run->stride);
    const bool is_last = run->is_last;
    run->batch.offsets = tile->offsets;

    uint32_t count = 0, fragments = 0;
    for (uint32_t base = 0; base < queue->count; base += 16) {
        warm_target(tile);
        for (uint32_t bits = waiting(queue, base, run->end); bits; bits &= bits - 1) {
            const uint32_t i = base + (uint32_t)__builtin_ctz(bits);
            const uint16_t block = queue->blocks[i];
            uint32_t pixels = 0;
            tsr_vf later = tsr_vf_splat(MOST_IDS);
            FOR_EACH_VECTOR(lane) {
                tsr_vi rank = tsr_vi_load(ranks + first_word(0, block) + lane);
                tsr_vm before_end = tsr_vi_less(rank, end);
                tsr_vm wanted = before_end & ~tsr_vi_less(rank, first);
                pixels |= tsr_mask_bits(wanted) << lane;
                tsr_vi_store(
                    tile->offsets + first_word(0, count) + lane,
                    tsr_vi_select(wanted, tsr_halves_dot(rank - first, stride), tsr_vi_splat(0)));
                if (!is_last)
                    later = tsr_vf_select(before_end, later, tsr_vf_min(later, tsr_to_vf(rank)));
            }
            if (!is_last)
                queue->lowest[i] = (int32_t)tsr_vf_lowest(later);
            tile->spans[count] = (tsr_span){block, (uint16_t)pixels, 0};
            count += pixels != 0;
            fragments += count_bits(pixels);
        }
        if (count + 16 > MIXED_SPANS) {
            shade_run(tile, run, count);
            count = 0;
        }
    }
    shade_run(tile, run, count);
    tile->stats.fragments_shaded += fragments;
}

void shade_blocks(tile_state *tile, uint32_t plane, const uint16_t *blocks, uint32_t count)
{
    uint32_t *ids = tile->ids + first_word(plane, 0);
    queue_blocks(tile, ids, blocks, count);
    const int32_t *keys = rank_triangles(tile, ids);
    for (shading_run run = {.end = 1}; keys[run.end] != NO_KEY;) {
        begin_run(tile, &run, keys);
        shade_whole_blocks(tile, &run);
        shade_mixed_blocks(tile, &run, ids);
    }
}

void count_samples(tile_state *tile, uint32_t plane, const uint16_t *blocks, uint32_t count)
{
    uint16_t *samples = tile->ranks;
    zero_bytes(samples, tile->id_count * sizeof *samples);
    for (uint32_t i = 0; i < count; i++) {
        for (size_t pixel = 0; pixel < TSR_BLOCK_PIXELS; pixel++)
            samples[tile->ids[first_word(plane, blocks[i]) + pixel]]++;
    }
    for (uint32_t id = 1; id < tile->id_count; id++) {
        if (!samples[id])
            continue;
        cluster_seek(&tile->cluster, cluster_of(tile->keys[id]));
        if (tile->cluster.draw->visible_samples)
            __atomic_fetch_add(tile->cluster.draw->visible_samples, samples[id], __ATOMIC_RELAXED);
    }
}
