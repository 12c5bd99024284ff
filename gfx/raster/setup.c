/*
 * Triangle setup. It receives snapped triangles, and gives each a function for each edge, and a
 * depth plane. An edge function is linear, zero on its edge and positive inside, so a sample is
 * covered where all of them are. They are exact integers, so triangles that share an edge never
 * leave a crack or cover a sample twice. A vector of triangles is set up at a time, and each is
 * listed as small or large.
 */
#include "../geometry/triangles.h"
#include "covers.h"
#include "hierarchy.h"
#include "ids.h"

/* Up to this extent, an edge and its distance from the cell's corner both fit 16 bits. */
#define NARROW_EXTENT (60.0f * SUBPIXELS)

/* |a| and |b| are below 2^23, and x and y at most 63, so |a x + b y| is below this. */
#define BEYOND_CELL 1060000000

typedef struct edge_lanes {
    tsr_vi a, b, ab;
    tsr_vi x, y;         /* Of a corner on the edge. */
    tsr_vi bias;         /* The fill rule: 0 if samples on the edge are inside, else -1. */
    tsr_vi lowest_limit; /* The lowest of the samples' limits. */
} edge_lanes;

/* Two 16-bit numbers in one lane, so that one instruction gives a x + b y. */
TSR_INLINE tsr_vi halves(tsr_vi low, tsr_vi high)
{
    return (low & 0xffff) | high << 16;
}

/* Turns each edge so that its function is positive inside, whichever way the triangle faces. */
TSR_INLINE void make_edges(const triangle_lanes *t, edge_lanes edges[MOST_EDGES])
{
    const tsr_vi negative = tsr_bits_of(t->area) >> 31;
    TSR_UNROLL
    for (int i = 0; i < t->corner_count; i++) {
        edges[i].x = tsr_round_to_vi(t->x[i]);
        edges[i].y = tsr_round_to_vi(t->y[i]);
    }
    TSR_UNROLL
    for (int i = 0; i < t->corner_count; i++) {
        edge_lanes *edge = &edges[i];
        tsr_vi a = edge->y - edges[(i + 1) % t->corner_count].y;
        tsr_vi b = edges[(i + 1) % t->corner_count].x - edge->x;
        edge->a = (a ^ negative) - negative;
        edge->b = (b ^ negative) - negative;
        edge->ab = halves(edge->a, edge->b);
        edge->lowest_limit = tsr_vi_splat(INT32_MAX);
        /*
         * A left edge has the inside to its right, so a > 0. A top edge has a = 0 and b > 0. This
         * is (a > 0 || (a == 0 && b > 0)) ? 0 : -1, without a comparison.
         */
        edge->bias = (edge->a + ((edge->b - 1) >> 31)) >> 31;
    }
}

/*
 * The edge function at a sample is 256 (a x + b y) + c, where c is its value at the cell's first.
 * So "it is at least 0" is exactly "a x + b y >= -(c >> 8)", and the low bits are not needed.
 */
TSR_INLINE tsr_vi narrow_limit(const edge_lanes *edge, int32_t x, int32_t y)
{
    return -((tsr_halves_dot(edge->ab, halves(x - edge->x, y - edge->y)) + edge->bias) >>
             SUBPIXEL_BITS);
}

/* Here c needs 46 bits. Wrapping arithmetic is exact unless a float shows the edge is far off. */
TSR_INLINE tsr_vi wide_limit(const edge_lanes *edge, int32_t x, int32_t y)
{
    tsr_vi dx = x - edge->x, dy = y - edge->y;
    tsr_vi whole_x = (dx + SUBPIXELS / 2) >> SUBPIXEL_BITS;
    tsr_vi whole_y = (dy + SUBPIXELS / 2) >> SUBPIXEL_BITS;
    tsr_vi rest = edge->a * (dx - (whole_x << SUBPIXEL_BITS)) +
                  edge->b * (dy - (whole_y << SUBPIXEL_BITS)) + edge->bias;
    tsr_vi exact = -(edge->a * whole_x + edge->b * whole_y + (rest >> SUBPIXEL_BITS));

    tsr_vf rough =
        tsr_to_vf(edge->a) * tsr_to_vf(whole_x) + tsr_to_vf(edge->b) * tsr_to_vf(whole_y);
    /* Far inside gives a limit that every sample passes, and far outside one that none does. */
    tsr_vi far_off = ~(tsr_bits_of(rough) >> 31) ^ BEYOND_CELL;
    return tsr_vi_select(tsr_vf_less(tsr_vf_abs(rough), tsr_vf_splat(BEYOND_CELL)), exact, far_off);
}

/*
 * Lists the blocks of each small triangle's box that its edges do not rule out. Each lane steps
 * through its own box. A block is ruled out if even its best corner is outside an edge.
 */
TSR_INLINE void list_visits(triangle_setup *setup, uint32_t first, tsr_vm walking,
                            const edge_lanes edges[MOST_EDGES], int edge_count, tsr_vi first_xy,
                            tsr_vi last_xy)
{
    const tsr_vi zero = tsr_vi_splat(0);
    tsr_vi limits[MOST_EDGES];
    TSR_UNROLL
    for (int i = 0; i < edge_count; i++) {
        tsr_vi rise = tsr_vi_max(edges[i].a, zero) + tsr_vi_max(edges[i].b, zero);
        limits[i] = edges[i].lowest_limit - (rise + rise + rise) - 1;
    }
    const tsr_vi triangles = (tsr_lane_numbers() + (int32_t)first) << 8;
    const tsr_vi last_x = last_xy & 0xffff;
    const tsr_vi next_row = (4 << 16) - (last_x - (first_xy & 0xffff));

    uint32_t count = setup->visit_count;
    for (tsr_vi xy = first_xy; tsr_any(walking); walking &= ~tsr_vi_less(last_xy, xy)) {
        tsr_vm touched = walking;
        TSR_UNROLL
        for (int i = 0; i < edge_count; i++)
            touched &= tsr_vi_less(limits[i], tsr_halves_dot(edges[i].ab, xy));
        count += tsr_store_selected(setup->visits + count, tsr_mask_bits(touched), xy | triangles);
        xy += tsr_vi_select(tsr_vi_equal(xy & 0xffff, last_x), next_row, tsr_vi_splat(4));
    }
    setup->visit_count = count;
}

/* Keeps what large.c needs, and the nearest depth in the tile by which to sort them. */
TSR_INLINE void list_large(triangle_setup *setup, uint32_t first, tsr_vm large,
                           const edge_lanes edges[MOST_EDGES], int edge_count, tsr_vi first_xy,
                           tsr_vi last_xy)
{
    TSR_UNROLL
    for (int i = 0; i < edge_count; i++) {
        tsr_vi_store(&setup->a[i][first], edges[i].a);
        tsr_vi_store(&setup->b[i][first], edges[i].b);
    }
    tsr_vi_store(&setup->first_xy[first], first_xy);
    tsr_vi_store(&setup->last_xy[first], last_xy);

    plane_lanes depth = {tsr_vf_load(&setup->dz_dx[first]), tsr_vf_load(&setup->dz_dy[first]),
                         tsr_vf_load(&setup->z[0][first])};
    tsr_vi x = tsr_vi_select(tsr_vf_less(depth.dx, tsr_vf_splat(0)), last_xy, first_xy) & 0xffff;
    tsr_vi y = tsr_vi_select(tsr_vf_less(depth.dy, tsr_vf_splat(0)), last_xy, first_xy) >> 16;
    tsr_vf nearest =
        depth_at(depth, tsr_vf_load(&setup->nearest[first]), tsr_to_vf(x), tsr_to_vf(y));
    tsr_vi_store(&setup->depth_bits[first], tsr_bits_of(nearest));

    for (uint32_t bits = tsr_mask_bits(large); bits; bits &= bits - 1)
        setup->large[setup->large_count++] = (uint16_t)(first + (uint32_t)__builtin_ctz(bits));
}

/* Stores the planes and limits of the samples being drawn. */
TSR_INLINE void set_up_samples(raster_stage *raster, int32_t origins[MAX_SAMPLES][2],
                               uint32_t first, const triangle_lanes *t,
                               edge_lanes edges[MOST_EDGES], uint32_t samples, bool all_narrow)
{
    triangle_setup *setup = &raster->setup;
    for (uint32_t s = 0; s < samples; s++) {
        const int32_t x = origins[s][0], y = origins[s][1];
        plane_lanes depth = fit_plane(t, t->z, x, y);
        tsr_vf_store(&setup->dz_dx[first], depth.dx);
        tsr_vf_store(&setup->dz_dy[first], depth.dy);
        tsr_vf_store(&setup->z[s][first], depth.origin);
        TSR_UNROLL
        for (int i = 0; i < t->corner_count; i++) {
            tsr_vi limit = all_narrow ? narrow_limit(&edges[i], x, y) : wide_limit(&edges[i], x, y);
            tsr_vi_store(&setup->limit[s][i][first], limit);
            edges[i].lowest_limit = tsr_vi_min(edges[i].lowest_limit, limit);
        }
    }
}

TSR_INLINE void set_up_triangles(raster_stage *raster, screen_triangles triangles,
                                 const tsr_pipeline *offset, uint32_t first_id, uint32_t samples,
                                 uint32_t edge_count)
{
    triangles.corner_count = edge_count; /* As a constant. */
    triangle_setup *setup = &raster->setup;
    const tile_area *tile = raster->context.tile;
    const pixel_window window =
        window_of(raster->context.plan, box_move(tile->pixels, tile->cell_x, tile->cell_y));
    const int32_t cell_xy = tile->cell_x | tile->cell_y << 16;
    const float farthest = hierarchy_farthest(&raster->hierarchy, setup->regions);
    /* A blended list needs each triangle's blocks together, which only large.c gives. */
    const int32_t most_small_pixels =
        raster->destination.output == TO_BLENDED_LIST ? 0 : SMALL_BLOCKS * TSR_BLOCK_PIXELS;
    setup->visit_count = setup->large_count = 0;

    int32_t origins[MAX_SAMPLES][2]; /* Each sample of the cell's first pixel, in subpixels. */
    for (uint32_t s = 0, first = raster->destination.first_sample; s < samples; s++) {
        origins[s][0] = tile->cell_x * SUBPIXELS + raster->context.plan->sample_x[first + s];
        origins[s][1] = tile->cell_y * SUBPIXELS + raster->context.plan->sample_y[first + s];
    }

    for (uint32_t first = 0; first < triangles.count; first += TSR_LANES) {
        prefetch_a_row(raster->context.prefetcher);
        triangle_lanes t = assemble(&triangles, first);
        if (__builtin_expect(offset != NULL, 0))
            offset_depth(&t, offset);
        box_lanes pixels = pixel_box(&t, &window);
        tsr_vm inside = t.drawn & has_pixels(pixels);
        tsr_vm live = inside & tsr_vf_less_equal(lowest_of(t.z), tsr_vf_splat(farthest));
        if (!triangles.are_pieces)
            raster->context.stats->early_rejections += count_bits(tsr_mask_bits(inside & ~live));
        if (!tsr_any(live))
            continue;

        tsr_vf_store(&setup->nearest[first], lowest_of(t.z));
        tsr_vi_store(&setup->ids[first], triangles.are_pieces
                                             ? tsr_vi_splat((int32_t)first_id)
                                             : tsr_lane_numbers() + (int32_t)(first_id + first));
        const box_lanes corners = corner_box(&t);
        tsr_vf extent = tsr_vf_max(corners.right - corners.left, corners.bottom - corners.top);
        tsr_vm narrow = tsr_vf_less(extent, tsr_vf_splat(NARROW_EXTENT));
        edge_lanes edges[MOST_EDGES];
        make_edges(&t, edges);
        if (tsr_any(live & ~narrow))
            set_up_samples(raster, origins, first, &t, edges, samples, false);
        else
            set_up_samples(raster, origins, first, &t, edges, samples, true);

        /* The first pixels of the box's first and last blocks, as halves. */
        tsr_vi first_xy =
            ((tsr_round_to_vi(pixels.left) | tsr_round_to_vi(pixels.top) << 16) - cell_xy) &
            BLOCK_CORNER_MASK;
        tsr_vi last_xy =
            ((tsr_round_to_vi(pixels.right) | tsr_round_to_vi(pixels.bottom) << 16) - cell_xy) &
            BLOCK_CORNER_MASK;
        tsr_vi size = last_xy - first_xy + 0x00040004;
        tsr_vi box_pixels =
            tsr_halves_dot(size, tsr_vi_shift_right(size, 16)); /* Width x height. */
        tsr_vm small = live & narrow & tsr_vi_less(box_pixels, tsr_vi_splat(most_small_pixels + 1));

        if (tsr_any(small)) {
            TSR_UNROLL
            for (int i = 0; i < t.corner_count; i++)
                tsr_vi_store(&setup->ab[i][first], edges[i].ab);
            list_visits(setup, first, small, edges, t.corner_count, first_xy, last_xy);
        }
        if (tsr_any(live & ~small))
            list_large(setup, first, live & ~small, edges, t.corner_count, first_xy, last_xy);
    }
}

void raster_set_up(raster_stage *raster, const cluster_cursor *cluster,
                   const screen_triangles *triangles, const int32_t *keys, uint32_t regions)
{
    const raster_output output = raster->destination.output;
    const bool keeps_ids = output == TO_VISIBILITY_BUFFER || output == TO_K_BUFFER;
    /* Ids that nothing keeps need only differ from the background's. */
    const uint32_t first_id = keeps_ids ? ids_add(raster, cluster, keys) : 1;

    triangle_setup *setup = &raster->setup;
    setup->regions = regions;
    setup->edge_count = triangles->corner_count;
    setup->are_pieces = triangles->are_pieces;
    setup->offset_step = triangles->are_pieces ? 0 : cluster->traits.plane_floats;
    setup->next_visit = setup->next_large = 0;
    const tsr_pipeline *offset = has_depth_offset(cluster->pipeline) ? cluster->pipeline : NULL;
    const uint32_t samples = raster->destination.sample_count;
    if (triangles->corner_count == 4)
        set_up_triangles(raster, *triangles, offset, first_id, samples, 4);
    else if (TSR_LANES == 1)
        set_up_triangles(raster, *triangles, offset, first_id, samples, 3);
    else if (samples == 1)
        set_up_triangles(raster, *triangles, offset, first_id, 1, 3);
    else
        set_up_triangles(raster, *triangles, offset, first_id, MAX_SAMPLES, 3);

    /* Small triangles write samples. Large ones may replace a cover, so they decide later. */
    if (setup->visit_count && (regions & raster->covers.regions))
        covers_expand(raster, regions);
}
