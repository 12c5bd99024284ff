/*
 * Receives blended triangles, and notes where in depth each one's fragments in the tile can lie.
 * The bounds allow for every rounding that the rasterizer will do, so an order that they prove is
 * the order of the very depths that it finds.
 */
#include "../geometry/triangles.h"
#include "places.h"

#define SHORT_SLOPE_PIXELS 4.0f

/* A depth_extent for each lane, with depths in place of distances. */
typedef struct extent_lanes {
    float nearest[TSR_LANES], farthest[TSR_LANES], corners[4][TSR_LANES], error[TSR_LANES];
    int32_t left[TSR_LANES], top[TSR_LANES], right[TSR_LANES], bottom[TSR_LANES], pixels[TSR_LANES];
    uint32_t short_slope;
} extent_lanes;

/*
 * Each rounding is within 2^-24 of a value that it handles. Evaluating the plane handles the depth
 * and its change across the tile and from corner 0. Fitting it to a thin triangle magnifies that.
 * A constant depth is exact.
 */
TSR_INLINE tsr_vf depth_error(const triangle_lanes *t, plane_lanes plane, int32_t x, int32_t y)
{
    const tsr_vf rise = highest_of(t->z) - lowest_of(t->z);
    const box_lanes corners = corner_box(t);
    const tsr_vf width = corners.right - corners.left, height = corners.bottom - corners.top;
    const tsr_vf across =
        tsr_vf_abs((float)x - t->x[0]) * (1.0f / SUBPIXELS) + (float)TSR_CELL_SIZE;
    const tsr_vf down = tsr_vf_abs((float)y - t->y[0]) * (1.0f / SUBPIXELS) + (float)TSR_CELL_SIZE;
    const tsr_vf change = tsr_vf_abs(plane.dx) * across + tsr_vf_abs(plane.dy) * down;
    const tsr_vf misfit = rise * (width * height / tsr_vf_abs(t->area));
    return tsr_vf_select(tsr_vf_equal(rise, tsr_vf_splat(0)), rise,
                         (t->z[0] + 2.0f * change + 8.0f * misfit) * 0x1p-21f);
}

/* A pixel's samples lie within half a pixel of its centre. */
TSR_INLINE void measure(const tile_area *tile, const triangle_lanes *t, box_lanes pixels,
                        extent_lanes *out)
{
    const int32_t x = tile->cell_x * SUBPIXELS, y = tile->cell_y * SUBPIXELS;
    const plane_lanes plane = fit_plane(t, t->z, x, y);
    const tsr_vf error = depth_error(t, plane, x, y);
    tsr_vf_store(out->error, error);
    const tsr_vf slope = tsr_vf_abs(plane.dx) + tsr_vf_abs(plane.dy);
    out->short_slope =
        tsr_mask_bits(tsr_vf_less(highest_of(t->z) - lowest_of(t->z), SHORT_SLOPE_PIXELS * slope));
    TSR_UNROLL
    for (int i = 0; i < 4; i++) {
        const float across =
            i & 1 ? (float)tile->pixels.right + 0.5f : (float)tile->pixels.left - 0.5f;
        const float down =
            i & 2 ? (float)tile->pixels.bottom + 0.5f : (float)tile->pixels.top - 0.5f;
        tsr_vf_store(out->corners[i], plane.origin + (plane.dx * across + plane.dy * down));
    }

    const tsr_vf left = plane.dx * (pixels.left - ((float)tile->cell_x + 0.5f));
    const tsr_vf right = plane.dx * (pixels.right - ((float)tile->cell_x - 0.5f));
    const tsr_vf top = plane.dy * (pixels.top - ((float)tile->cell_y + 0.5f));
    const tsr_vf bottom = plane.dy * (pixels.bottom - ((float)tile->cell_y - 0.5f));
    const tsr_vf low = plane.origin + (tsr_vf_min(left, right) + tsr_vf_min(top, bottom));
    const tsr_vf high = plane.origin + (tsr_vf_max(left, right) + tsr_vf_max(top, bottom));
    tsr_vf_store(out->nearest, tsr_vf_max(low - error, lowest_of(t->z)));
    tsr_vf_store(out->farthest,
                 tsr_vf_max(tsr_vf_min(high, highest_of(t->z)) + error, lowest_of(t->z)));

    tsr_vi_store(out->left, tsr_round_to_vi(pixels.left));
    tsr_vi_store(out->top, tsr_round_to_vi(pixels.top));
    tsr_vi_store(out->right, tsr_round_to_vi(pixels.right));
    tsr_vi_store(out->bottom, tsr_round_to_vi(pixels.bottom));
    const tsr_vf box_size =
        (pixels.right - pixels.left + 1.0f) * (pixels.bottom - pixels.top + 1.0f);
    tsr_vi_store(out->pixels, tsr_round_to_vi(tsr_vf_min(area_in_pixels(t), box_size)));
}

TSR_INLINE depth_extent extent_of(const extent_lanes *lanes, size_t i, int32_t key)
{
    return (depth_extent){
        .nearest = distance_of(lanes->nearest[i], key),
        .farthest = distance_of(lanes->farthest[i], key),
        .corners = {lanes->corners[0][i], lanes->corners[1][i], lanes->corners[2][i],
                    lanes->corners[3][i]},
        .error = lanes->error[i],
        .regions = (uint16_t)regions_of(
            (box){lanes->left[i], lanes->top[i], lanes->right[i], lanes->bottom[i]}),
        .pixels = (uint16_t)lanes->pixels[i] & 0x3fff,
        .short_slope = (lanes->short_slope >> i) & 1,
    };
}

/* Widens a clipped triangle's extent to hold another of its pieces. */
static void add_piece(depth_extent *whole, const depth_extent *piece)
{
    whole->nearest = MIN(whole->nearest, piece->nearest);
    whole->farthest = MAX(whole->farthest, piece->farthest);
    whole->regions |= piece->regions;
    for (int i = 0; i < 4; i++) {
        const float apart = __builtin_fabsf(piece->corners[i] - whole->corners[i]);
        whole->error = MAX(whole->error, (apart + piece->error) * (1 + 0x1p-20f));
    }
}

/* Moves the slab's near end back until half of the list lies before it, and drops that half. */
static void make_room(order_stage *order)
{
    for (uint32_t i = 0; i < order->count; i++)
        order->places[i] = (uint16_t)i;
    sort_by_farthest(order, 0, order->count);
    order->slab.near =
        MIN(order->extents[order->places[order->count / 2]].farthest, order->slab.far);

    uint32_t kept = 0;
    for (uint32_t i = 0; i < order->count && order->slab.near < order->slab.far; i++) {
        order->extents[kept] = order->extents[i];
        kept += order->extents[i].farthest > order->slab.near;
    }
    order->count = kept;
}

TSR_INLINE void add_extent(order_stage *order, const depth_extent *extent)
{
    if (extent->farthest <= order->slab.near || extent->nearest > order->slab.far)
        return;
    order->extents[order->count++] = *extent;
    if (order->count == MOST_ORDERED)
        make_room(order);
}

void order_begin(order_stage *order, depth_slab remaining)
{
    order->slab = remaining;
    order->count = 0;
}

void order_add(order_stage *order, screen_triangles triangles, const int32_t *keys)
{
    const tile_area *tile = order->context.tile;
    const pixel_window window =
        window_of(order->context.plan, box_move(tile->pixels, tile->cell_x, tile->cell_y));
    depth_extent clipped = {.regions = 0};

    for (uint32_t first = 0; first < triangles.count; first += TSR_LANES) {
        const triangle_lanes t = assemble(&triangles, first);
        const box_lanes pixels = pixel_box(&t, &window);
        uint32_t live = tsr_mask_bits(t.drawn & has_pixels(pixels));
        if (!live)
            continue;
        extent_lanes lanes;
        measure(tile, &t, pixels, &lanes);
        for (; live; live &= live - 1) {
            const uint32_t lane = (uint32_t)__builtin_ctz(live);
            const depth_extent extent =
                extent_of(&lanes, lane, keys[triangles.are_pieces ? 0 : first + lane]);
            if (extent.nearest > extent.farthest) /* Its box reaches the tile, but it does not. */
                continue;
            if (!triangles.are_pieces)
                add_extent(order, &extent);
            else if (clipped.regions)
                add_piece(&clipped, &extent);
            else
                clipped = extent;
        }
    }
    clipped.clipped = true;
    if (clipped.regions)
        add_extent(order, &clipped);
}
