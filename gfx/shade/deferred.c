/*
 * Deferred shading. It receives an image of ids, and goes through its triangles a run at a time,
 * shading the pixels that each run owns. Every pixel is shaded once. A block that mixes triangles
 * is shaded as one vector too, with each lane reading its own triangle's planes, so small triangles
 * waste no lanes.
 */
#include "multisample.h"
#include "rank.h"
#include "run.h"

/* The 16 entries of a queue from `first` that wait for a rank below `end`. */
TSR_INLINE uint32_t waiting(const block_queue *queue, uint32_t first, uint32_t end)
{
    uint32_t bits = 0;
    FOR_EACH_VECTOR(lane)
        bits |= tsr_mask_bits(tsr_vi_less(tsr_vi_load(queue->next_rank + first + lane),
                                          tsr_vi_splat((int32_t)end)))
                << lane;
    return bits & ((1U << MIN(queue->count - first, 16)) - 1);
}

/* Lists the blocks of the covered regions that the run owns, or fills them if it is flat. */
static uint32_t list_blocks_of_covers(shade_stage *shade)
{
    const shading_run *run = &shade->run;
    uint32_t count = 0;
    for (uint32_t bits = shade->ranked.regions_with_cover; bits; bits &= bits - 1) {
        const uint32_t region = (uint32_t)__builtin_ctz(bits);
        const uint32_t rank = shade->ranked.cover_ranks[region];
        if (rank < run->first || rank >= run->end)
            continue;
        const uint32_t offset = (rank - run->first) * offset_step(run);
        if (run->is_flat) {
            fill_region(run->colors, region, shade->flat_colors[offset]);
            shade->context.stats->fragments_shaded += (uint64_t)REGION_SIZE * REGION_SIZE;
            continue;
        }
        list_whole_region(shade->blocks + count, region, offset);
        count += REGION_BLOCKS;
    }
    return count;
}

/* Returns how many blocks it has listed in `blocks`. */
static uint32_t shade_whole_blocks(shade_stage *shade)
{
    block_queue *queue = &shade->ranked.whole;
    const uint32_t first = shade->run.first, end = shade->run.end,
                   stride = offset_step(&shade->run);
    uint32_t count = list_blocks_of_covers(shade);
    for (uint32_t base = 0; base < queue->count; base += 16) {
        prefetch_a_row(shade->context.prefetcher);
        for (uint32_t bits = waiting(queue, base, end); bits; bits &= bits - 1) {
            const uint32_t i = base + (uint32_t)__builtin_ctz(bits);
            shade->blocks[count++] = (tsr_covered_block){
                queue->blocks[i], 0xffff, ((uint32_t)queue->next_rank[i] - first) * stride};
            queue->next_rank[i] = NO_RANK;
        }
    }
    shade->context.stats->fragments_shaded += (uint64_t)count * TSR_BLOCK_PIXELS;
    shade_blocks(shade, shade->blocks, count, NULL);
    return count;
}

/* Lists its blocks from `blocks` on, and returns where they end. */
static tsr_covered_block *shade_mixed_blocks(shade_stage *shade, tsr_covered_block *blocks)
{
    const shading_run *run = &shade->run;
    block_queue *queue = &shade->ranked.mixed;
    const tsr_vi first = tsr_vi_splat((int32_t)run->first), end = tsr_vi_splat((int32_t)run->end);
    const tsr_vi stride = tsr_vi_splat((int32_t)offset_step(run));
    const bool is_last = is_last_run(run);

    uint32_t count = 0, fragments = 0;
    for (uint32_t base = 0; base < queue->count; base += 16) {
        prefetch_a_row(shade->context.prefetcher);
        for (uint32_t bits = waiting(queue, base, run->end); bits; bits &= bits - 1) {
            const uint32_t i = base + (uint32_t)__builtin_ctz(bits);
            uint32_t pixels = 0;
            tsr_vf later = tsr_vf_splat(MOST_IDS); /* The lowest rank left for a later run. */
            FOR_EACH_VECTOR(lane) {
                tsr_vi rank = tsr_vi_load(shade->ranked.mixed_ranks[i] + lane);
                tsr_vm before_end = tsr_vi_less(rank, end);
                tsr_vm wanted = before_end & ~tsr_vi_less(rank, first);
                pixels |= tsr_mask_bits(wanted) << lane;
                tsr_vi_store(
                    shade->offsets + word_of_block(count) + lane,
                    tsr_vi_select(wanted, tsr_halves_dot(rank - first, stride), tsr_vi_splat(0)));
                if (!is_last)
                    later = tsr_vf_select(before_end, later, tsr_vf_min(later, tsr_to_vf(rank)));
            }
            if (!is_last)
                queue->next_rank[i] = (int32_t)tsr_vf_lowest(later);
            blocks[count] = (tsr_covered_block){queue->blocks[i], (uint16_t)pixels, 0};
            count += pixels != 0;
            fragments += count_bits(pixels);
        }
        if (count + 16 > MIXED_BATCH) {
            shade_blocks(shade, blocks, count, shade->offsets);
            blocks += count;
            count = 0;
        }
    }
    shade_blocks(shade, blocks, count, shade->offsets);
    shade->context.stats->fragments_shaded += fragments;
    return blocks + count;
}

/* Returns how many blocks it has shaded, which are listed in `blocks`. */
static uint32_t shade_next_run(shade_stage *shade)
{
    next_run(shade);
    const uint32_t whole = shade_whole_blocks(shade);
    return (uint32_t)(shade_mixed_blocks(shade, shade->blocks + whole) - shade->blocks);
}

static void shade_image(shade_stage *shade, const id_image *image, uint32_t gathered_blocks,
                        color_buffer *colors)
{
    begin_runs(
        shade,
        rank_image(&shade->ranked, &shade->by_id, image, shade->gathered.ids, gathered_blocks),
        colors->words);
    while (!is_last_run(&shade->run))
        shade_next_run(shade);
}

void shade_opaque(shade_stage *shade, const id_image *image, color_buffer *colors)
{
    if (image->samples == 1) {
        shade_image(shade, image, 0, colors);
        return;
    }
    gathered_samples *gathered = &shade->gathered;
    find_split_blocks(gathered, image, colors);
    id_image unshaded = *image;
    do {
        shade_image(shade, &unshaded, gather_samples(gathered, image, colors), colors);
        scatter_samples(gathered, colors);
        unshaded.block_count = unshaded.regions_with_cover = 0; /* They go with the first batch. */
    } while (gathered->end_split < colors->split_count);
}

void shade_begin_layer(shade_stage *shade, const id_image *image)
{
    begin_runs(shade, rank_image(&shade->ranked, &shade->by_id, image, NULL, 0),
               shade->blended_colors);
}

const shaded_fragments *shade_next_of_layer(shade_stage *shade)
{
    if (is_last_run(&shade->run))
        return NULL;
    const uint32_t count = shade_next_run(shade);
    shade->fragments = (shaded_fragments){
        shade->cluster->state.material->alpha_mode, shade->blocks, count,
        .colors = shade->blended_colors, .in_linear_light = shade->cluster->traits.in_linear_light};
    return &shade->fragments;
}
