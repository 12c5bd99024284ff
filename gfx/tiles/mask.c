/* Alpha masking: the shader's coverage function judges a batch of blocks before they write. */
#include "depth.h"

void flush_masked(tile_state *tile)
{
    cluster_cursor *cluster = &tile->cluster;
    if (!tile->has_planes) {
        cluster_transform(cluster, true);
        cluster_write_planes(cluster, tile->corners, tile->corner_count, tile->cell_x, tile->cell_y,
                             tile->planes);
        tile->has_planes = true;
    }

    const uint32_t samples = tile->sample_count;
    const uint32_t count = tile->candidate_count;
    for (uint32_t i = 0; i < count; i++) {
        const block_candidate *candidate = &tile->candidates[i];
        tsr_span *span = &tile->spans[i];
        uint32_t triangle = (uint32_t)tile->setup.ids[candidate->triangle] - tile->first_id;
        *span = (tsr_span){.block = candidate->block,
                           .planes = triangle * TSR_PLANE_FLOATS(cluster->traits.varyings)};
        for (uint32_t s = 0; s < samples; s++)
            span->pixels |= candidate->pixels[s];
    }
    cluster->draw_plan->program->coverage(&(tsr_pixel_batch){
        .draw = &cluster->state,
        .spans = tile->spans,
        .span_count = count,
        .cell_x = tile->cell_x,
        .cell_y = tile->cell_y,
        .planes = tile->planes,
        .texel_scratch = tile->texel_scratch,
    });

    const bool with_ids = keeps_ids(tile->plan);
    for (uint32_t i = 0; i < count; i++) {
        const block_candidate *candidate = &tile->candidates[i];
        triangle_depth depth = depth_of(&tile->setup, candidate->triangle, 1);
        for (uint32_t s = 0; s < samples; s++) {
            uint32_t kept = candidate->pixels[s] & tile->spans[i].pixels;
            depth.origins[0] = tsr_vf_splat(tile->setup.z[s][candidate->triangle]);
            tsr_vf z[TSR_BLOCK_VECTORS];
            FOR_EACH_VECTOR(lane)
                z[lane / TSR_LANES] =
                    tsr_vf_else_nan(tsr_mask_from_bits(kept, lane),
                                    depth_in_block(&depth, 0, place_of(candidate->block), lane));
            write_if_nearer(tile, first_word(s, candidate->block), z, depth.id, with_ids);
        }
    }
    tile->candidate_count = 0;
}
