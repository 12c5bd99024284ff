/*
 * A run is some triangles of one draw, with their planes built, ready to shade. If all of them are
 * flat, each is shaded once here, and its pixels only copy that colour.
 */
#include "tile.h"

/* Lists the corners of the keys that are of the cursor's cluster, up to the first that is not. */
static uint32_t list_corners(tile_state *tile, const int32_t *keys)
{
    const uint32_t *corners = tile->cluster.corners;
    const uint32_t first_key = tile->cluster.number << KEY_TRIANGLE_BITS;
    size_t count = 0;
    for (uint32_t own; (own = (uint32_t)keys[count] - first_key) < TSR_MESHLET_TRIANGLES; count++)
        tile->corners[count] = corners[own] & CORNER_MASK;
    tsr_vi_store(tile->corners + count, tsr_vi_splat(0));
    return (uint32_t)count;
}

/* Runs the shader on a pixel for each triangle, wherever: a flat one is the same everywhere. */
static void shade_flat_triangles(tile_state *tile, const shading_run *run)
{
    const uint32_t count = run->end - run->first, most = MIXED_SPANS * TSR_BLOCK_PIXELS;
    tsr_pixel_batch batch = run->batch;
    batch.offsets = tile->offsets;
    for (uint32_t done = 0; done < count; done += most) {
        batch.colors = tile->flat_colors + done;
        batch.span_count = divide_up(MIN(count - done, most), TSR_BLOCK_PIXELS);
        for (uint32_t i = 0; i < batch.span_count; i++) {
            const uint32_t first = done + i * TSR_BLOCK_PIXELS;
            const uint32_t pixels = (1U << MIN(count - first, TSR_BLOCK_PIXELS)) - 1;
            tile->spans[i] = (tsr_span){(uint16_t)i, (uint16_t)pixels, 0};
            FOR_EACH_VECTOR(lane) {
                tsr_vi triangle = tsr_vi_min(tsr_lane_numbers() + (int32_t)(first + lane),
                                             tsr_vi_splat((int32_t)count - 1));
                tsr_vi_store(tile->offsets + first_word(0, i) + lane,
                             tsr_halves_dot(triangle, tsr_vi_splat((int32_t)run->stride)));
            }
        }
        tile->cluster.draw_plan->program->pixel(&batch);
    }
}

void begin_run(tile_state *tile, shading_run *run, const int32_t *keys)
{
    cluster_cursor *cluster = &tile->cluster;
    const uint32_t first = run->end;
    uint32_t end = first, stride;
    bool flat = true;
    do {
        cluster_seek(cluster, cluster_of(keys[end]));
        warm_target(tile);
        cluster_list(cluster);
        const uint32_t count = list_corners(tile, keys + end);
        cluster_narrow(cluster, tile->corners, count);
        cluster_transform(cluster, true);

        stride = TSR_PLANE_FLOATS(cluster->traits.varyings);
        flat &= cluster_write_planes(cluster, tile->corners, count, tile->cell_x, tile->cell_y,
                                     tile->planes + (size_t)(end - first) * stride);
        end += count;
    } while (cluster_of(keys[end]) >= cluster->draw_first &&
             cluster_of(keys[end]) < cluster->draw_end &&
             (end - first + TRIANGLE_SLOTS) * stride <= PLANE_STORE_FLOATS);

    const bool blended = is_blended(cluster->state.material);
    *run = (shading_run){.first = first,
                         .end = end,
                         .stride = stride,
                         .is_last = keys[end] == NO_KEY,
                         .is_flat = flat && cluster->traits.positionless};
    run->batch = (tsr_pixel_batch){
        .draw = &cluster->state,
        .spans = tile->spans,
        .cell_x = tile->cell_x,
        .cell_y = tile->cell_y,
        .planes = tile->planes,
        .alpha = blended ? 0 : 0xff000000,
        .texel_scratch = tile->texel_scratch,
        .positions = tile->edges.positions,
        .colors = tile->colors + (blended ? first_word(MAX_SAMPLES, 0) : 0),
    };
    if (run->is_flat) {
        shade_flat_triangles(tile, run);
        run->stride = 1;
    }
}

/* Stands in for the pixel shader. The batch's offsets are into `flat_colors`. */
static void copy_flat_colors(const uint32_t *flat_colors, const tsr_pixel_batch *batch)
{
    const uint32_t *offsets = batch->offsets;
    uint32_t *colors = batch->colors;
    for (const tsr_span *span = batch->spans, *end = span + batch->span_count; span < end; span++) {
        uint32_t *block = colors + first_word(0, span->block);
        if (!offsets) {
            const tsr_vi color = tsr_vi_splat((int32_t)flat_colors[span->planes]);
            FOR_EACH_VECTOR(lane)
                tsr_vi_store(block + lane, color);
            continue;
        }
        const uint32_t pixels = span->pixels;
        FOR_EACH_VECTOR(lane)
            replace_lanes(block + lane, tsr_mask_from_bits(pixels, lane),
                          tsr_gather(flat_colors, tsr_vi_load(offsets + lane)));
        offsets += TSR_BLOCK_PIXELS;
    }
}

void shade_run(tile_state *tile, shading_run *run, uint32_t count)
{
    if (!count)
        return;
    run->batch.span_count = count;
    if (run->is_flat)
        copy_flat_colors(tile->flat_colors, &run->batch);
    else
        tile->cluster.draw_plan->program->pixel(&run->batch);
    if (is_blended(tile->cluster.state.material))
        blend_spans(tile, &run->batch);
}
