/* Coverage. Small triangles share one flat loop over blocks; large ones go one by one. */
#include "large.h"

TSR_INLINE void draw_pairs(tile_state *tile, uint32_t samples, raster_output output)
{
    const triangle_setup *setup = &tile->setup;
    const uint32_t *end = setup->pairs + setup->pair_count;
    for (const uint32_t *pair = setup->pairs; pair < end; pair++) {
        const uint8_t *bytes = (const uint8_t *)pair;
        const size_t triangle = bytes[1];
        const block_place place = {bytes[0], bytes[2]};
        const tsr_vi corner = tsr_vi_splat((int32_t)*pair) & 0x003c003c;

        tsr_vi sides[3][TSR_BLOCK_VECTORS];
        TSR_UNROLL
        for (int i = 0; i < 3; i++) {
            tsr_vi ab = tsr_vi_splat(setup->ab[i][triangle]);
            FOR_EACH_VECTOR(lane)
                sides[i][lane / TSR_LANES] =
                    tsr_halves_dot(ab, corner | (grid_x(lane) | grid_y(lane) << 16));
        }
        triangle_depth depth = depth_of(setup, triangle, samples);
        draw_block(tile, NULL, triangle, &depth, place, sides,
                   (const int32_t *)setup->limit + triangle, TRIANGLE_SLOTS, samples, output);
    }
}

TSR_INLINE void draw_all(tile_state *tile, uint32_t samples, raster_output output)
{
    draw_pairs(tile, samples, output);
    for (uint32_t i = 0; i < tile->setup.large_count; i++)
        draw_large(tile, NULL, tile->setup.large[i], samples, output);
}

TSR_INLINE void draw_samples(tile_state *tile, raster_output output)
{
    if (tile->sample_count == 1)
        draw_all(tile, 1, output);
    else
        draw_all(tile, MAX_SAMPLES, output);
}

/* From far to near. */
static void stack_triangles(tile_state *tile)
{
    triangle_setup *setup = &tile->setup;
    for (uint32_t i = 0; i < setup->large_count; i++)
        setup->nearest_in_tile[setup->large[i]] ^= UINT32_MAX;
    tsr_sort_by_key(setup->large, setup->large_count, setup->nearest_in_tile);
    for (uint32_t i = 0; i < setup->large_count && has_room_to_stack(&tile->stack); i++) {
        stack_writer writer = begin_piece(tile);
        draw_large(tile, &writer, setup->large[i], 1, ADD_TO_STACK);
        end_piece(&tile->stack, &writer, (uint32_t)setup->ids[setup->large[i]]);
    }
}

void rasterize(tile_state *tile)
{
    triangle_setup *setup = &tile->setup;
    const tsr_material *material = tile->cluster.state.material;
    if (is_blended(material)) {
        if (tile->stacking)
            stack_triangles(tile);
        else
            draw_all(tile, 1, ADD_TO_LAYERS);
        return;
    }
    if (material->alpha_mode == TSR_ALPHA_MASK) {
        tile->candidate_count = 0;
        draw_samples(tile, LIST_CANDIDATES);
        if (tile->candidate_count)
            flush_masked(tile);
        return;
    }

    if (setup->large_count > 1)
        tsr_sort_by_key(setup->large, setup->large_count, setup->nearest_in_tile);
    if (keeps_ids(tile->plan))
        draw_samples(tile, WRITE_DEPTH_AND_IDS);
    else
        draw_samples(tile, WRITE_DEPTH);
}
