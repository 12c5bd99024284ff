/*
 * Lists the visible blocks of a group of blended triangles, to be shaded and blended as they stand.
 * A group's own order is unknown, so that is right only if no two of its triangles cover one
 * sample. The halves of a sprite are such a group.
 */
#include "large.h"
#include "visibility.h"

void raster_begin_lists(raster_stage *raster)
{
    aim_at_opaque(raster, TO_BLENDED_LIST, 0, raster->context.plan->samples);
}

static bool has_overlap(raster_stage *raster)
{
    const block_list *list = &raster->list;
    const bool multisampled = raster->destination.sample_count > 1;
    const uint32_t count = list->count;
    uint64_t twice = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint64_t own = multisampled ? list->samples[i] : list->blocks[i].pixels;
        twice |= raster->listed_samples[list->blocks[i].block] & own;
        raster->listed_samples[list->blocks[i].block] |= own;
    }
    for (uint32_t i = 0; i < count; i++)
        raster->listed_samples[list->blocks[i].block] = 0;
    return twice != 0;
}

block_list *raster_list_group(raster_stage *raster, uint32_t end)
{
    triangle_setup *setup = &raster->setup;
    block_list *list = &raster->list;
    uint32_t listed = 0;
    list->count = list->fragments = 0;
    for (; setup->next_large < setup->large_count; setup->next_large++) {
        const uint32_t before = list->count;
        if (!setup->are_pieces && setup->large[setup->next_large] >= end)
            break;
        if (before > LISTED_BLOCKS)
            return NULL;
        draw_large(raster, TO_BLENDED_LIST, setup->next_large, setup->next_large + 1);
        listed += list->count > before;
    }
    return listed > 1 && has_overlap(raster) ? NULL : list;
}
