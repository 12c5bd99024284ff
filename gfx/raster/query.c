/*
 * Occlusion queries. It counts the samples of each id in an image, and adds each count to its
 * draw's total. Counting the finished image, and not each fragment as it passes the depth test,
 * makes the answer independent of drawing order.
 */
#include "state.h"

static void count_sample(raster_stage *raster, const id_image *image, uint32_t sample)
{
    const pass_plan *plan = raster->context.plan;
    const triangle_table *table = image->triangles;
    uint16_t *counts = raster->sample_counts;
    zero_bytes(counts, table->id_count * sizeof *counts);
    for (uint32_t i = 0; i < image->block_count; i++) {
        for (size_t pixel = 0; pixel < TSR_BLOCK_PIXELS; pixel++)
            counts[image->ids[sample][word_of_block(image->blocks[i]) + pixel]]++;
    }
    for (uint32_t id = 1; id < table->id_count; id++) {
        if (!counts[id])
            continue;
        const uint32_t draw = draw_of_cluster(plan, cluster_of(table->keys[id]));
        uint64_t *total = plan->pass->draws[draw].visible_samples;
        if (total) /* Relaxed: nobody reads it until every task has returned. */
            __atomic_fetch_add(total, counts[id], __ATOMIC_RELAXED);
    }
}

void raster_count_samples(raster_stage *raster, const id_image *image)
{
    for (uint32_t sample = 0; sample < image->samples; sample++)
        count_sample(raster, image, sample);
}

void raster_count_listed(const raster_stage *raster, const block_list *list, const tsr_draw *draw)
{
    const bool multisampled = raster->context.plan->samples > 1;
    uint64_t samples = 0;
    for (uint32_t i = 0; i < list->count; i++)
        samples += count_bits(multisampled ? list->samples[i] : list->blocks[i].pixels);
    __atomic_fetch_add(draw->visible_samples, samples, __ATOMIC_RELAXED);
}
