/*
 * Deferred shading of a plane of ids. Where it pays, the visible triangles are ranked so that each
 * draw's are consecutive; otherwise an id is its own rank. Then, a run of ranks at a time, their
 * planes are built and their pixels shaded.
 */
#include "../front/triangles.h"
#include "tile.h"

#define NO_RANK INT32_MAX

static uint32_t cluster_of(int32_t key)
{
    return (uint32_t)key >> KEY_TRIANGLE_BITS;
}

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

/* Sets the rank of each visible id to 1, and of the others to 0. */
static void mark_visible(tile_state *tile, const uint32_t *ids)
{
    uint16_t *ranks = tile->ranks;
    for (uint32_t id = 0; id < tile->id_count; id += 2 * TSR_LANES)
        tsr_vi_store(ranks + id, tsr_vi_splat(0));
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

/* Ranks the visible ids from 1, a packet's together, and returns one more than the last rank. */
static uint32_t rank_visible(tile_state *tile)
{
    const int32_t *keys = tile->keys;
    uint16_t *ranks = tile->ranks;
    const uint32_t id_count = tile->id_count;

    uint32_t groups = 0;
    bool listed = false;
    for (uint32_t id = 1; id < id_count; id++) {
        listed &= cluster_of(keys[id] ^ keys[id - 1]) == 0;
        tile->groups[groups] = (uint16_t)id;
        groups += ranks[id] & !listed;
        listed |= ranks[id];
    }
    if (tile->plan->pass->draw_count > 1)
        tsr_sort_by_key(tile->groups, groups, (const uint32_t *)keys);

    uint32_t next = 1;
    for (uint32_t group = 0; group < groups; group++) {
        const uint32_t first = tile->groups[group];
        const int32_t first_key = keys[first];
        for (uint32_t id = first; id < id_count && cluster_of(keys[id] ^ first_key) == 0; id++) {
            uint32_t visible = ranks[id];
            tile->ranked_keys[next] = keys[id];
            ranks[id] = (uint16_t)next;
            next += visible;
        }
    }
    return next;
}

static void replace_ids_by_ranks(tile_state *tile, uint32_t *ids)
{
    for (uint32_t i = 0; i < tile->whole.count; i++)
        tile->whole.lowest[i] = (int32_t)tile->ranks[tile->whole.lowest[i]];
    for (uint32_t i = 0; i < tile->mixed.count; i++) {
        uint32_t *own = ids + first_word(0, tile->mixed.blocks[i]);
#if TSR_LANES == 16
        tsr_vi_store(own,
                     (tsr_vi)TSR_GATHER("vpgatherdd", tile->ranks, tsr_vi_load(own), 2) & 0xffff);
#else
        TSR_UNROLL
        for (size_t pixel = 0; pixel < TSR_BLOCK_PIXELS; pixel++)
            own[pixel] = tile->ranks[own[pixel]];
#endif
    }
}

/* Builds planes from rank `first` until the draw or the room ends, and returns where that was. */
static uint32_t build_planes(tile_state *tile, const int32_t *keys, uint32_t first, uint32_t end)
{
    cluster_cursor *cluster = &tile->cluster;
    uint32_t rank = first;
    size_t stride;
    do {
        cluster_seek(cluster, cluster_of(keys[rank]));
        cluster_list(cluster);
        uint32_t count = 0;
        for (; rank + count < end && cluster_of(keys[rank + count]) == cluster->number; count++)
            tile->corners[count] =
                cluster->corners[(uint32_t)keys[rank + count] % TSR_MESHLET_TRIANGLES] &
                CORNER_MASK;
        tsr_vi_store(tile->corners + count, tsr_vi_splat(0));
        cluster_narrow(cluster, tile->corners, count);
        cluster_transform(cluster, true);

        stride = TSR_PLANE_FLOATS(cluster->traits.varyings);
        cluster_write_planes(cluster, tile->corners, count, tile->cell_x, tile->cell_y,
                             tile->planes + (rank - first) * stride);
        rank += count;
    } while (rank < end && cluster_of(keys[rank]) >= cluster->draw_first &&
             cluster_of(keys[rank]) < cluster->draw_end &&
             (rank - first + TRIANGLE_SLOTS) * stride <= PLANE_STORE_FLOATS);
    return rank;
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

/* Ranks from `first` up to `end`, whose planes are built. */
typedef struct shading_run {
    uint32_t first, end, stride;
    bool is_last;
    tsr_pixel_batch batch;
} shading_run;

static void shade_spans(tile_state *tile, shading_run *run, uint32_t count)
{
    if (!count)
        return;
    run->batch.span_count = count;
    tile->cluster.draw_plan->program->pixel(&run->batch);
    if (is_blended(tile->cluster.state.material))
        blend_spans(tile, &run->batch);
}

static void shade_whole_blocks(tile_state *tile, shading_run *run)
{
    block_queue *queue = &tile->whole;
    const uint32_t first = run->first, end = run->end, stride = run->stride;
    uint32_t count = 0;
    for (uint32_t base = 0; base < queue->count; base += 16) {
        for (uint32_t bits = waiting(queue, base, end); bits; bits &= bits - 1) {
            uint32_t i = base + (uint32_t)__builtin_ctz(bits);
            tile->spans[count++] =
                (tsr_span){queue->blocks[i], 0xffff, ((uint32_t)queue->lowest[i] - first) * stride};
            queue->lowest[i] = NO_RANK;
        }
    }
    tile->stats.fragments_shaded += (uint64_t)count * TSR_BLOCK_PIXELS;
    shade_spans(tile, run, count);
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
            shade_spans(tile, run, count);
            count = 0;
        }
    }
    shade_spans(tile, run, count);
    tile->stats.fragments_shaded += fragments;
}

/*
 * Ranking visits each pixel of the mixed blocks twice. It is quicker to let the ids stand for
 * ranks, and to build the hidden triangles' planes too, if those are few and the draws are
 * together.
 */
static bool is_worth_ranking(const tile_state *tile)
{
    return tile->draw_runs > 2 ||
           tile->id_count > 3 * tile->mixed.count + tile->whole.count / 16 + 4;
}

void shade_blocks(tile_state *tile, uint32_t plane, const uint16_t *blocks, uint32_t count)
{
    uint32_t *ids = tile->ids + first_word(plane, 0);
    queue_blocks(tile, ids, blocks, count);
    const int32_t *keys = tile->keys;
    uint32_t rank_end = tile->id_count;
    if (is_worth_ranking(tile)) {
        mark_visible(tile, ids);
        rank_end = rank_visible(tile);
        replace_ids_by_ranks(tile, ids);
        keys = tile->ranked_keys;
    }

    for (uint32_t first = 1, end; first < rank_end; first = end) {
        end = build_planes(tile, keys, first, rank_end);
        const bool blended = is_blended(tile->cluster.state.material);
        shading_run run = {
            first, end, TSR_PLANE_FLOATS(tile->cluster.traits.varyings), end == rank_end, {0}};
        run.batch = (tsr_pixel_batch){
            .draw = &tile->cluster.state,
            .spans = tile->spans,
            .cell_x = tile->cell_x,
            .cell_y = tile->cell_y,
            .planes = tile->planes,
            .alpha = blended ? 0 : 0xff000000,
            .texel_scratch = tile->texel_scratch,
            .positions = tile->edges.positions,
            .colors = tile->colors + (blended ? first_word(MAX_SAMPLES, 0) : 0),
        };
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
