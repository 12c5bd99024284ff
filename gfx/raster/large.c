/*
 * Receives the setup's large triangles, and hands their blocks to block.h. It works from the top
 * down: regions, then blocks, then samples. At each level it tests 16 squares at once against the
 * edges and against hierarchical depth. Only blocks that an edge crosses go on to test their
 * samples.
 */
#include "large.h"

#include "block.h"
#include "covers.h"
#include "hierarchy.h"

/* Pixels in a block, blocks in a region and regions in a cell are all 4x4, so one table serves. */
typedef struct large_triangle {
    size_t edges;
    tsr_vi steps[MOST_EDGES][TSR_BLOCK_VECTORS]; /* a x + b y over a 4x4 grid. */

    /*
     * The most that a step right and a step down can add to each edge function, and take from it.
     * So a square of n + 1 pixels has its best corner n x rise above its first pixel.
     */
    int32_t rise[MOST_EDGES], fall[MOST_EDGES];
    int32_t lowest_limit[MOST_EDGES], highest_limit[MOST_EDGES]; /* Over the samples. */
} large_triangle;

/* The squares of a 4x4 grid, each 2^shift pixels wide, where every edge reaches its threshold. */
TSR_INLINE uint32_t squares_above(const large_triangle *large, int shift,
                                  const int32_t thresholds[MOST_EDGES])
{
    uint32_t bits = 0;
    FOR_EACH_VECTOR(lane) {
        tsr_vm above = tsr_every_lane();
        TSR_UNROLL
        for (size_t i = 0; i < large->edges; i++)
            above &= tsr_vi_less_equal(tsr_vi_splat(thresholds[i]),
                                       large->steps[i][lane / TSR_LANES] << shift);
        bits |= tsr_mask_bits(above) << lane;
    }
    return bits;
}

/* Its nearest or farthest depth in each region. Rounding is monotonic, so a corner has that. */
TSR_INLINE void bound_regions(const raster_stage *raster, const triangle_depth *depth,
                              size_t triangle, uint32_t samples, bool farthest,
                              float bounds[CELL_REGIONS])
{
    plane_lanes plane = {depth->dx, depth->dy, depth->origins[0]};
    UNROLL_SAMPLES
    for (uint32_t s = 1; s < samples; s++)
        plane.origin = farthest ? tsr_vf_max(plane.origin, depth->origins[s])
                                : tsr_vf_min(plane.origin, depth->origins[s]);
    float x = (raster->setup.dz_dx[triangle] < 0) != farthest ? REGION_SIZE - 1 : 0;
    float y = (raster->setup.dz_dy[triangle] < 0) != farthest ? REGION_SIZE - 1 : 0;
    FOR_EACH_VECTOR(lane)
        tsr_vf_store(bounds + lane,
                     depth_at(plane, depth->nearest, tsr_to_vf(grid_x(lane) * REGION_SIZE) + x,
                              tsr_to_vf(grid_y(lane) * REGION_SIZE) + y));
}

TSR_INLINE uint32_t regions_not_beyond(const float *depths, const float *bounds)
{
    uint32_t bits = 0;
    FOR_EACH_VECTOR(lane)
        bits |=
            tsr_mask_bits(tsr_vf_less_equal(tsr_vf_load(depths + lane), tsr_vf_load(bounds + lane)))
            << lane;
    return bits;
}

/* Makes the triangle the cover of those regions where it is wholly in front, and returns them. */
TSR_INLINE uint32_t take_as_cover(raster_stage *raster, const triangle_depth *depth,
                                  size_t triangle, uint32_t samples, uint32_t regions,
                                  const float *nearest)
{
    region_covers *covers = &raster->covers;
    float farthest[CELL_REGIONS] TSR_ALIGNED;
    bound_regions(raster, depth, triangle, samples, true, farthest);
    regions &= ~regions_not_beyond(covers->nearest, farthest);
    FOR_EACH_VECTOR(lane) {
        const tsr_vm taken = tsr_mask_from_bits(regions, lane);
        replace_lanes(covers->ids + lane, taken, depth->id);
        replace_lanes(covers->dz_dx + lane, taken, tsr_bits_of(depth->dx));
        replace_lanes(covers->dz_dy + lane, taken, tsr_bits_of(depth->dy));
        UNROLL_SAMPLES
        for (uint32_t s = 0; s < samples; s++)
            replace_lanes(covers->z[s] + lane, taken, tsr_bits_of(depth->origins[s]));
        replace_lanes(covers->nearest + lane, taken, tsr_vi_load(nearest + lane));
        replace_lanes(raster->hierarchy.farthest + lane, taken, tsr_vi_load(farthest + lane));
    }
    covers->filled |= regions;
    return regions;
}

/* The edges' limits, counted from each region's first pixel. */
typedef struct region_limits {
    int32_t of_sample[MAX_SAMPLES][MOST_EDGES][CELL_REGIONS] TSR_ALIGNED;
    int32_t to_touch_block[MOST_EDGES]
                          [CELL_REGIONS]; /* For a block's first pixel, if its best is to pass. */
} region_limits;

TSR_INLINE void find_region_limits(const triangle_setup *setup, size_t triangle,
                                   const large_triangle *large, uint32_t samples,
                                   region_limits *limits)
{
    TSR_UNROLL
    for (size_t i = 0; i < large->edges; i++) {
        FOR_EACH_VECTOR(lane) {
            const tsr_vi at_corner = large->steps[i][lane / TSR_LANES] << 4;
            tsr_vi_store(&limits->to_touch_block[i][lane],
                         (large->lowest_limit[i] - 3 * large->rise[i]) - at_corner);
            UNROLL_SAMPLES
            for (uint32_t s = 0; s < samples; s++)
                tsr_vi_store(&limits->of_sample[s][i][lane],
                             setup->limit[s][i][triangle] - at_corner);
        }
    }
}

/* Adds the blocks that the triangle may touch in a region to the `count` that are listed. */
TSR_INLINE uint32_t list_edge_blocks(raster_stage *raster, const large_triangle *large,
                                     const region_limits *limits, uint32_t region, uint32_t samples,
                                     uint32_t count)
{
    const block_place corner = place_in_region(region, 0);
    const size_t first = (size_t)region * REGION_BLOCKS;
    int32_t thresholds[MOST_EDGES];
    TSR_UNROLL
    for (size_t i = 0; i < large->edges; i++) {
        thresholds[i] = limits->to_touch_block[i][region];
        UNROLL_SAMPLES
        for (uint32_t s = 0; s < samples; s++) {
            const tsr_vi limit = broadcast_word(&limits->of_sample[s][i][region]);
            FOR_EACH_VECTOR(lane)
                tsr_vi_store(&raster->edges.limits[s][i][first + lane],
                             limit - (large->steps[i][lane / TSR_LANES] << 2));
        }
    }

    const uint32_t touched = squares_above(large, 2, thresholds);
    FOR_EACH_VECTOR(lane) {
        /* Each block's visit: x in byte 0, its place in `limits` in byte 1, and y in byte 2. */
        tsr_vi in_region =
            grid_x(lane) << 2 | (tsr_lane_numbers() + (int32_t)lane) << 8 | grid_y(lane) << 18;
        count += tsr_store_selected(raster->edges.visits + count, touched >> lane,
                                    in_region + (int32_t)(corner.x | first << 8 | corner.y << 16));
    }
    return count;
}

/* One loop over all the blocks ends once, where a loop in each region would end unforeseeably. */
TSR_INLINE void draw_edge_blocks(raster_stage *raster, size_t triangle, const triangle_depth *depth,
                                 large_triangle *large, uint32_t regions, uint32_t samples,
                                 raster_output output)
{
    if (!regions)
        return;
    region_limits limits;
    find_region_limits(&raster->setup, triangle, large, samples, &limits);
    uint32_t count = 0;
    for (; regions; regions &= regions - 1)
        count = list_edge_blocks(raster, large, &limits, (uint32_t)__builtin_ctz(regions), samples,
                                 count);
    for (size_t i = 0; i < count; i++) {
        const uint8_t *bytes = (const uint8_t *)&raster->edges.visits[i];
        draw_block(raster, triangle, depth, (block_place){bytes[0], bytes[2]}, large->steps,
                   (const int32_t *)raster->edges.limits + bytes[1], TSR_CELL_BLOCKS, large->edges,
                   samples, output);
    }
}

/* Lists all of each region where the triangle is in front of everything, and returns those. */
TSR_INLINE uint32_t list_in_front(raster_stage *raster, const triangle_depth *depth,
                                  size_t triangle, uint32_t samples, uint32_t regions)
{
    float farthest[CELL_REGIONS] TSR_ALIGNED;
    bound_regions(raster, depth, triangle, samples, true, farthest);
    regions &= ~regions_not_beyond(raster->opaque.nearest, farthest);

    block_list *list = &raster->list;
    const uint32_t offset = (uint32_t)triangle * raster->setup.offset_step;
    size_t count = list->count;
    for (uint32_t bits = regions; bits; bits &= bits - 1, count += REGION_BLOCKS) {
        list_whole_region(list->blocks + count, (uint32_t)__builtin_ctz(bits), offset);
        for (size_t i = 0; samples > 1 && i < REGION_BLOCKS; i++)
            list->samples[count + i] = UINT64_MAX;
    }
    list->count = (uint32_t)count;
    list->fragments += count_bits(regions) * REGION_SIZE * REGION_SIZE;
    return regions;
}

TSR_INLINE void draw_triangle(raster_stage *raster, size_t triangle, size_t edges, uint32_t samples,
                              raster_output output)
{
    const triangle_setup *setup = &raster->setup;
    prefetch_a_row(raster->context.prefetcher);
    const triangle_depth depth = depth_of(setup, triangle, samples);
    const uint32_t first = setup->first_xy[triangle], last = setup->last_xy[triangle];
    float nearest[CELL_REGIONS] TSR_ALIGNED;
    bound_regions(raster, &depth, triangle, samples, false, nearest);
    uint32_t regions = regions_of((box){(int32_t)(first & 0xffff), (int32_t)(first >> 16),
                                        (int32_t)(last & 0xffff), (int32_t)(last >> 16)}) &
                       regions_not_beyond(nearest, raster->hierarchy.farthest);
    if (!regions) {
        raster->context.stats->early_rejections++;
        return;
    }

    /* A region is touched if its best corner is inside each edge, and filled if its worst is. */
    large_triangle large;
    large.edges = edges;
    int32_t to_touch[MOST_EDGES], to_fill[MOST_EDGES];
    TSR_UNROLL
    for (size_t i = 0; i < edges; i++) {
        int32_t a = setup->a[i][triangle], b = setup->b[i][triangle];
        FOR_EACH_VECTOR(lane)
            large.steps[i][lane / TSR_LANES] = grid_x(lane) * a + grid_y(lane) * b;
        large.rise[i] = MAX(a, 0) + MAX(b, 0);
        large.fall[i] = MIN(a, 0) + MIN(b, 0);
        large.lowest_limit[i] = large.highest_limit[i] = setup->limit[0][i][triangle];
        UNROLL_SAMPLES
        for (uint32_t s = 1; s < samples; s++) {
            large.lowest_limit[i] = MIN(large.lowest_limit[i], setup->limit[s][i][triangle]);
            large.highest_limit[i] = MAX(large.highest_limit[i], setup->limit[s][i][triangle]);
        }
        to_touch[i] = large.lowest_limit[i] - (REGION_SIZE - 1) * large.rise[i];
        to_fill[i] = large.highest_limit[i] - (REGION_SIZE - 1) * large.fall[i];
    }
    regions &= squares_above(&large, 4, to_touch);
    const uint32_t inside = regions & squares_above(&large, 4, to_fill);
    if (writes_depth(output) && (inside & raster->covers.regions))
        regions &= ~take_as_cover(raster, &depth, triangle, samples,
                                  inside & raster->covers.regions, nearest);
    if (output == TO_BLENDED_LIST && inside)
        regions &= ~list_in_front(raster, &depth, triangle, samples, inside);
    if (regions & raster->covers.regions)
        covers_expand(raster, regions);

    draw_edge_blocks(raster, triangle, &depth, &large, regions & ~inside, samples, output);

    for (uint32_t bits = regions & inside; bits; bits &= bits - 1) {
        uint32_t region = (uint32_t)__builtin_ctz(bits);
        if ((raster->hierarchy.stale >> region) & 1)
            hierarchy_refresh(raster, region);
        if (nearest[region] > raster->hierarchy.farthest[region])
            continue;
        for (uint32_t index = 0; index < REGION_BLOCKS; index++)
            draw_block(raster, triangle, &depth, place_in_region(region, index), NULL, NULL, 0, 0,
                       samples, output);
    }
    if (writes_depth(output))
        raster->hierarchy.stale |= regions;
}

/*
 * Each call below is a copy of the loops, in every kernel. So only the common cases have their own,
 * and fewer of those where the vectors are narrow.
 */

/* Apart from the triangles' loops, so that it takes none of their registers. */
__attribute__((noinline)) static void
draw_parallelograms(raster_stage *raster, raster_output output, uint32_t first, uint32_t end)
{
    const uint32_t samples = raster->destination.sample_count;
    for (uint32_t i = first; i < end; i++) {
        const size_t triangle = raster->setup.large[i];
        if (TSR_LANES < 8)
            draw_triangle(raster, triangle, 4, samples, output);
        else if (samples > 1)
            draw_triangle(raster, triangle, 4, MAX_SAMPLES, output);
        else if (output == TO_VISIBILITY_BUFFER)
            draw_triangle(raster, triangle, 4, 1, TO_VISIBILITY_BUFFER);
        else
            draw_triangle(raster, triangle, 4, 1, output);
    }
}

void draw_large(raster_stage *raster, raster_output output, uint32_t first, uint32_t end)
{
    if (raster->setup.edge_count == 4) {
        draw_parallelograms(raster, output, first, end);
        return;
    }
    const bool multisampled = raster->destination.sample_count > 1;
    for (uint32_t i = first; i < end; i++) {
        const size_t triangle = raster->setup.large[i];
        if (TSR_LANES == 1)
            draw_triangle(raster, triangle, 3, raster->destination.sample_count, output);
        else if (TSR_LANES >= 8 && multisampled && output == TO_VISIBILITY_BUFFER)
            draw_triangle(raster, triangle, 3, MAX_SAMPLES, TO_VISIBILITY_BUFFER);
        else if (multisampled)
            draw_triangle(raster, triangle, 3, MAX_SAMPLES, output);
        else if (output == TO_VISIBILITY_BUFFER)
            draw_triangle(raster, triangle, 3, 1, TO_VISIBILITY_BUFFER);
        else if (output == TO_DEPTH)
            draw_triangle(raster, triangle, 3, 1, TO_DEPTH);
        else if (TSR_LANES < 8)
            draw_triangle(raster, triangle, 3, 1, output);
        else if (output == TO_K_BUFFER)
            draw_triangle(raster, triangle, 3, 1, TO_K_BUFFER);
        else if (output == TO_ORDERED_LIST)
            draw_triangle(raster, triangle, 3, 1, TO_ORDERED_LIST);
        else
            draw_triangle(raster, triangle, 3, 1,
                          output == TO_MASKED_LIST ? TO_MASKED_LIST : TO_BLENDED_LIST);
    }
}
