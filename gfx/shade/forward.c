/*
 * Forward shading. It receives lists of blocks, in the order in which they are to be blended. There
 * is no image of ids to sort, and every block is of one triangle, so the shader takes its quickest
 * path.
 */
#include "state.h"

#define BLENDED_BATCH 64

/* Leaves their colours in `blended_colors`, block after block. */
static void shade_in_order(shade_stage *shade, tsr_covered_block *blocks, uint32_t count)
{
    tsr_pixel_batch batch = batch_of(shade, blocks, count);
    batch.colors = shade->blended_colors;
    batch.colors_in_order = true;
    shade->cluster->program->pixel(&batch);
}

/* Shades one pixel of each triangle, which stands for all its others. */
static void shade_flat_triangles(shade_stage *shade)
{
    const cluster_cursor *cluster = shade->cluster;
    const uint32_t count = cluster->selected_count, step = cluster->traits.plane_floats;
    for (uint32_t i = 0; i < count; i++)
        shade->blocks[i] = (tsr_covered_block){0, 1, i * step};
    shade_in_order(shade, shade->blocks, count);
    for (uint32_t i = 0; i < count; i++)
        shade->flat_colors[(size_t)i * step] = shade->blended_colors[word_of_block(i)];
}

void shade_prepare(shade_stage *shade, bool for_colors)
{
    const tile_area *tile = shade->context.tile;
    const cluster_cursor *cluster = shade->cluster;
    const bool flat = cluster_write_planes(cluster, 0, cluster->selected_count, tile->cell_x,
                                           tile->cell_y, shade->planes);
    shade->is_flat = flat && cluster->traits.positionless && for_colors;
    if (shade->is_flat)
        shade_flat_triangles(shade);
}

shaded_fragments shade_blended(shade_stage *shade, block_list *list, uint32_t first)
{
    const uint32_t count = MIN(list->count - first, BLENDED_BATCH);
    if (first == 0)
        shade->context.stats->fragments_shaded += list->fragments;
    if (!shade->is_flat)
        shade_in_order(shade, list->blocks + first, count);
    return (shaded_fragments){
        .alpha_mode = shade->cluster->state.material->alpha_mode,
        .blocks = list->blocks + first,
        .block_count = count,
        .samples = shade->context.plan->samples > 1 ? list->samples + first : NULL,
        .colors = shade->is_flat ? shade->flat_colors : shade->blended_colors,
        .is_flat = shade->is_flat,
        .in_linear_light = shade->cluster->traits.in_linear_light,
    };
}
