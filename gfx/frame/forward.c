/*
 * Draws forward: each group of triangles is rasterized, shaded and merged before the next. It needs
 * no buffer of ids and keeps nothing, so its cost is in proportion to the fragments, however deep
 * they lie. With four samples it shades once for each pixel.
 */
#include "forward.h"

/* Where the longest range of whole groups ends that the geometry stage can transform together. */
static uint32_t end_of_batch(const cluster_cursor *cluster, const ordered_triangles *triangles,
                             uint32_t first)
{
    const uint8_t *flags = triangles->flags;
    const uint32_t most = flags[first] & IS_CLIPPED ? 1 : GATHERED_TRIANGLES;
    uint32_t end = first;
    for (uint32_t i = first; i < MIN(first + most, triangles->count); i++) {
        if ((flags[i] & LEAVES_SLAB) || (i > first && (flags[i] & IS_CLIPPED)) ||
            !cluster_can_gather(cluster, cluster_of(triangles->keys[i])))
            break;
        if (flags[i + 1] & STARTS_GROUP)
            end = i + 1;
    }
    return end;
}

static void prepare_batch(task_state *task, const ordered_triangles *triangles, uint32_t first,
                          uint32_t end)
{
    cluster_cursor *cluster = &task->cluster;
    const bool clipped = triangles->flags[first] & IS_CLIPPED;
    cluster_gather(cluster, triangles->keys + first, end - first);
    cluster_transform(cluster, true);
    const screen_triangles on_screen =
        clipped ? cluster_clip(cluster, 0) : cluster_triangles(cluster);
    raster_set_up(task->raster, cluster, &on_screen, triangles->keys + first, triangles->regions);
    shade_prepare(task->shade, true);
}

static void blend_list(task_state *task, block_list *list)
{
    if (task->cluster.draw->visible_samples)
        raster_count_listed(task->raster, list, task->cluster.draw);
    for (uint32_t done = 0; task->plan->pass->color.pixels && done < list->count;) {
        const shaded_fragments fragments = shade_blended(task->shade, list, done);
        merge_blend(task->merge, 0, &fragments);
        done += fragments.block_count;
    }
}

/* Returns where it stopped, which is `end` unless some group's triangles overlap. */
static uint32_t draw_batch(task_state *task, const ordered_triangles *triangles, uint32_t first,
                           uint32_t end)
{
    prepare_batch(task, triangles, first, end);
    for (uint32_t group = first, next; group < end; group = next) {
        next = end_of_group(triangles, group);
        block_list *list = raster_list_group(task->raster, next - first);
        if (!list)
            return group;
        blend_list(task, list);
    }
    return end;
}

uint32_t draw_forward(task_state *task, const ordered_triangles *triangles, uint32_t first)
{
    raster_begin_lists(task->raster);
    while (first < triangles->count) {
        cluster_seek(&task->cluster, cluster_of(triangles->keys[first]));
        const uint32_t end = end_of_batch(&task->cluster, triangles, first);
        if (end == first)
            break;
        first = draw_batch(task, triangles, first, end);
        if (first < end)
            break;
    }
    return first;
}
