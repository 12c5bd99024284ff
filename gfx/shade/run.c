/*
 * Prepares a run: has its triangles transformed again, now with their varyings, and their planes
 * built. If all of them are flat, as in a faceted model, the shader runs once for each triangle
 * here, and its pixels only copy that colour.
 */
#include "run.h"

/* Runs the shader on a pixel for each triangle, wherever: a flat one is the same everywhere. */
static void shade_flat_triangles(shade_stage *shade)
{
    const shading_run *run = &shade->run;
    const uint32_t count = run->end - run->first, most = MIXED_BATCH * TSR_BLOCK_PIXELS;
    tsr_pixel_batch batch = run->batch;
    batch.blocks = shade->blocks;
    batch.colors_in_order = true;
    batch.offsets = shade->offsets;
    for (uint32_t done = 0; done < count; done += most) {
        batch.colors = shade->flat_colors + done;
        batch.block_count = divide_up(MIN(count - done, most), TSR_BLOCK_PIXELS);
        for (uint32_t i = 0; i < batch.block_count; i++) {
            const uint32_t first = done + i * TSR_BLOCK_PIXELS;
            const uint32_t pixels = (1U << MIN(count - first, TSR_BLOCK_PIXELS)) - 1;
            shade->blocks[i] = (tsr_covered_block){0, (uint16_t)pixels, 0};
            FOR_EACH_VECTOR(lane) {
                tsr_vi triangle = tsr_vi_min(tsr_lane_numbers() + (int32_t)(first + lane),
                                             tsr_vi_splat((int32_t)count - 1));
                tsr_vi_store(shade->offsets + word_of_block(i) + lane,
                             tsr_halves_dot(triangle, tsr_vi_splat((int32_t)run->plane_floats)));
            }
        }
        shade->cluster->program->pixel(&batch);
    }
}

void next_run(shade_stage *shade)
{
    const tile_area *tile = shade->context.tile;
    cluster_cursor *cluster = shade->cluster;
    shading_run *run = &shade->run;
    const int32_t *keys = run->keys;
    const uint32_t first = run->end;
    uint32_t end = first, stride;
    bool flat = true;
    do {
        cluster_seek(cluster, cluster_of(keys[end]));
        prefetch_a_row(shade->context.prefetcher);
        cluster_select_keys(cluster, keys + end, TSR_MESHLET_TRIANGLES);
        cluster_transform(cluster, true);

        stride = cluster->traits.plane_floats;
        flat &= cluster_write_planes(cluster, 0, cluster->selected_count, tile->cell_x,
                                     tile->cell_y, shade->planes + (size_t)(end - first) * stride);
        end += cluster->selected_count;
    } while (cluster_of(keys[end]) >= cluster->draw_first &&
             cluster_of(keys[end]) < cluster->draw_end &&
             (end - first + TRIANGLE_SLOTS) * stride <= PLANE_STORE_FLOATS);

    run->first = first;
    run->end = end;
    run->plane_floats = stride;
    run->is_flat = flat && cluster->traits.positionless;
    run->batch = batch_of(shade, NULL, 0);
    run->batch.positions = shade->gathered.positions;
    run->batch.colors = run->colors;
    run->batch.colors_in_order = is_blended(cluster->draw);
    if (run->is_flat)
        shade_flat_triangles(shade);
}

/* Stands in for the pixel shader. The batch's offsets are into `flat_colors`. */
static void copy_flat_colors(const uint32_t *flat_colors, const tsr_pixel_batch *batch)
{
    const uint32_t *offsets = batch->offsets;
    uint32_t *colors = batch->colors;
    for (const tsr_covered_block *own = batch->blocks, *end = own + batch->block_count; own < end;
         own++) {
        uint32_t *block =
            colors +
            word_of_block(batch->colors_in_order ? (size_t)(own - batch->blocks) : own->block);
        if (!offsets) {
            const tsr_vi color = tsr_vi_splat((int32_t)flat_colors[own->offset]);
            FOR_EACH_VECTOR(lane)
                tsr_vi_store(block + lane, color);
            continue;
        }
        const uint32_t pixels = own->pixels;
        FOR_EACH_VECTOR(lane)
            replace_lanes(block + lane, tsr_mask_from_bits(pixels, lane),
                          tsr_gather(flat_colors, tsr_vi_load(offsets + lane)));
        offsets += TSR_BLOCK_PIXELS;
    }
}

void shade_blocks(shade_stage *shade, tsr_covered_block *blocks, uint32_t count,
                  const uint32_t *offsets)
{
    if (!count)
        return;
    tsr_pixel_batch *batch = &shade->run.batch;
    batch->blocks = blocks;
    batch->block_count = count;
    batch->offsets = offsets;
    if (shade->run.is_flat)
        copy_flat_colors(shade->flat_colors, batch);
    else
        shade->cluster->program->pixel(batch);
    if (batch->colors_in_order)
        batch->colors += word_of_block(count);
}
