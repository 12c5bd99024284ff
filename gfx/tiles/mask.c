/* Alpha masking: the shader's coverage function judges a batch of blocks before they write. */
#include "depth.h"

static uint32_t pixels_of_candidate(const tile_state *tile, const block_candidate *candidate)
{
    uint32_t pixels = candidate->pixels[0];
    for (uint32_t s = 1; s < tile->sample_count; s++)
        pixels |= candidate->pixels[s];
    return pixels;
}

/* Clears the bits of the pixels that the shader discards. */
static void judge(tile_state *tile, tsr_span *spans, uint32_t count, const uint32_t *offsets)
{
    tile->cluster.draw_plan->program->coverage(&(tsr_pixel_batch){
        .draw = &tile->cluster.state,
        .spans = spans,
        .span_count = count,
        .cell_x = tile->cell_x,
        .cell_y = tile->cell_y,
        .planes = tile->planes,
        .texel_scratch = tile->texel_scratch,
        .offsets = offsets,
        .positions = tile->masked_positions,
    });
}

/* The same for sparse spans, such as those of distant leaves: it packs their pixels into blocks. */
static void judge_gathered(tile_state *tile, tsr_span *spans, uint32_t count)
{
    uint32_t *positions = tile->masked_positions; /* With the span in byte 2 and its pixel in 3. */
    uint32_t total = 0;
    for (uint32_t i = 0; i < count; i++) {
        const tsr_span span = spans[i];

        FOR_EACH_VECTOR(lane) {
            const tsr_vi pixel = tsr_lane_numbers() + (int32_t)lane;
            const tsr_vi position =
                positions_in(span.block, lane) | pixel << 24 | (int32_t)(i << 16);
            tsr_vi_store(tile->offsets + total, tsr_vi_splat((int32_t)span.planes));
            total += tsr_store_selected(positions + total, span.pixels >> lane, position);
        }
        spans[i].pixels = 0;
    }
    zero_bytes(positions + total, TSR_BLOCK_PIXELS * sizeof *positions);
    zero_bytes(tile->offsets + total, TSR_BLOCK_PIXELS * sizeof *tile->offsets);

    tsr_span *gathered = spans + count;
    const uint32_t blocks = divide_up(total, TSR_BLOCK_PIXELS);
    for (uint32_t i = 0; i < blocks; i++)
        gathered[i] = (tsr_span){(uint16_t)(FIRST_GATHERED_BLOCK + i), 0xffff, 0};
    judge(tile, gathered, blocks, tile->offsets);

    for (uint32_t i = 0; i < total; i++) {
        const uint32_t kept = (gathered[i / TSR_BLOCK_PIXELS].pixels >> i % TSR_BLOCK_PIXELS) & 1;
        spans[positions[i] >> 16 & 0xff].pixels |= (uint16_t)(kept << (positions[i] >> 24));
    }
}

static void write_candidate(tile_state *tile, const block_candidate *candidate, uint32_t kept)
{
    triangle_depth depth = depth_of(&tile->setup, candidate->triangle, 1);
    for (uint32_t s = 0; s < tile->sample_count; s++) {
        depth.origins[0] = tsr_vf_splat(tile->setup.z[s][candidate->triangle]);
        tsr_vf z[TSR_BLOCK_VECTORS];
        FOR_EACH_VECTOR(lane)
            z[lane / TSR_LANES] =
                tsr_vf_else_nan(tsr_mask_from_bits(candidate->pixels[s] & kept, lane),
                                depth_in_block(&depth, 0, place_of(candidate->block), lane));
        write_if_nearer(tile, first_word(s, candidate->block), z, depth.id, keeps_ids(tile->plan));
    }
}

void flush_masked(tile_state *tile)
{
    cluster_cursor *cluster = &tile->cluster;
    if (!tile->has_planes) {
        cluster_transform(cluster, true);
        cluster_write_planes(cluster, tile->corners, tile->corner_count, tile->cell_x, tile->cell_y,
                             tile->planes);
        tile->has_planes = true;
    }

    const uint32_t count = tile->candidate_count;
    uint32_t total = 0;
    for (uint32_t i = 0; i < count; i++) {
        const block_candidate *candidate = &tile->candidates[i];
        const uint32_t triangle = (uint32_t)tile->setup.ids[candidate->triangle] - tile->first_id;
        tile->spans[i] =
            (tsr_span){candidate->block, (uint16_t)pixels_of_candidate(tile, candidate),
                       triangle * TSR_PLANE_FLOATS(cluster->traits.varyings)};
        total += count_bits(tile->spans[i].pixels);
    }
    /* Gathering costs more than it saves on a shader that reads nothing. */
    if (TSR_LANES > 1 && cluster->state.material->texture && total < count * TSR_BLOCK_PIXELS / 2)
        judge_gathered(tile, tile->spans, count);
    else
        judge(tile, tile->spans, count, NULL);

    for (uint32_t i = 0; i < count; i++)
        write_candidate(tile, &tile->candidates[i], tile->spans[i].pixels);
    tile->candidate_count = 0;
}
