/*
 * Looks at a cluster's triangles, a vector at a time. It drops those that face away or fall between
 * samples, and notes the box of each of the rest. Edge functions are made only for triangles whose
 * box is a poor guide to the tiles that they touch.
 */
#include "survey.h"

#include "../geometry/triangles.h"

/*
 * Each edge, positive inside, as a function of a tile's first pixel, and taken at the tile's best
 * corner. Samples lie an eighth of a pixel inside the tile, which dwarfs the rounding. Of a
 * parallelogram's edges the first is left out: it is a line's end, where the box is guide enough.
 */
TSR_INLINE void store_edges(triangle_survey *survey, const triangle_lanes *t, uint32_t first,
                            float tile_size)
{
    const tsr_vf zero = tsr_vf_splat(0);
    tsr_vi sign = tsr_bits_of(t->area) & INT32_MIN;
    TSR_UNROLL
    for (int i = 0; i < 3; i++) {
        const int from = t->corner_count - 3 + i, to = (from + 1) % t->corner_count;
        tsr_vf a = tsr_bits_as_vf(tsr_bits_of(t->y[from] - t->y[to]) ^ sign);
        tsr_vf b = tsr_bits_as_vf(tsr_bits_of(t->x[to] - t->x[from]) ^ sign);
        tsr_vf at_corner = a * (t->x[from] * (-1.0f / SUBPIXELS) - 0.5f) +
                           b * (t->y[from] * (-1.0f / SUBPIXELS) - 0.5f);
        tsr_vf_store(&survey->edges[i][0][first], a);
        tsr_vf_store(&survey->edges[i][1][first], b);
        tsr_vf_store(&survey->edges[i][2][first],
                     at_corner + (tsr_vf_max(a, zero) + tsr_vf_max(b, zero)) * tile_size);
    }
}

/* The rounding depends on the width, which only a statistic can allow. */
TSR_INLINE float sum_of_lanes(tsr_vf a)
{
    float lanes[TSR_LANES];
    tsr_vf_store(lanes, a);
    TSR_UNROLL
    for (int half = TSR_LANES / 2; half > 0; half /= 2) {
        TSR_UNROLL
        for (int i = 0; i < half; i++)
            lanes[i] += lanes[half + i];
    }
    return lanes[0];
}

TSR_INLINE void survey_vectors(triangle_survey *survey, const pass_plan *plan,
                               screen_triangles triangles, uint32_t corner_count)
{
    triangles.corner_count = corner_count; /* As a constant. */
    /* With private copies, the compiler knows that a store changes none of these. */
    const pixel_window window = window_of(plan, plan->pixels);
    const int32_t tile_size = 1 << plan->tile_shift;
    const bool exact = plan->frame->settings.binning == TSR_BINNING_EXACT;
    const tsr_vi in_tile = tsr_vi_splat(tile_size - 1);
    const tsr_vf far_off = tsr_vf_splat(TSR_MAX_SIZE);
    box_lanes all = {far_off, far_off, -far_off, -far_off};
    tsr_vf area = tsr_vf_splat(0), box_area = area;
    survey->count = triangles.count;
    survey->kept = survey->unsafe = survey->slanted = (triangle_set){{0}};

    for (uint32_t first = 0; first < triangles.count; first += TSR_LANES) {
        triangle_lanes t = assemble(&triangles, first);
        set_add(&survey->unsafe, first, tsr_mask_bits(t.unsafe));
        if (!tsr_any(t.drawn))
            continue;
        box_lanes own = pixel_box(&t, &window);
        tsr_vm kept = t.drawn & has_pixels(own);
        set_add(&survey->kept, first, tsr_mask_bits(kept));

        tsr_vf_store(&survey->left[first], own.left);
        tsr_vf_store(&survey->top[first], own.top);
        tsr_vf_store(&survey->right[first], own.right);
        tsr_vf_store(&survey->bottom[first], own.bottom);
        all.left = tsr_vf_select(kept, tsr_vf_min(all.left, own.left), all.left);
        all.top = tsr_vf_select(kept, tsr_vf_min(all.top, own.top), all.top);
        all.right = tsr_vf_select(kept, tsr_vf_max(all.right, own.right), all.right);
        all.bottom = tsr_vf_select(kept, tsr_vf_max(all.bottom, own.bottom), all.bottom);

        tsr_vf box_size = (own.right - own.left + 1.0f) * (own.bottom - own.top + 1.0f);
        box_area = tsr_vf_select(kept, box_area + box_size, box_area);
        area = tsr_vf_select(kept, area + tsr_vf_min(area_in_pixels(&t), box_size), area);

        /* Two coordinates are in different tiles if they differ above a tile's bits. */
        tsr_vm slanted =
            kept & tsr_vi_less(in_tile, tsr_round_to_vi(own.left) ^ tsr_round_to_vi(own.right)) &
            tsr_vi_less(in_tile, tsr_round_to_vi(own.top) ^ tsr_round_to_vi(own.bottom));
        if (exact && tsr_any(slanted)) {
            set_add(&survey->slanted, first, tsr_mask_bits(slanted));
            store_edges(survey, &t, first, (float)tile_size);
        }
    }
    if (!set_is_empty(survey->kept)) {
        survey->pixels =
            (box){(int32_t)tsr_vf_lowest(all.left), (int32_t)tsr_vf_lowest(all.top),
                  (int32_t)tsr_vf_highest(all.right), (int32_t)tsr_vf_highest(all.bottom)};
        survey->area = sum_of_lanes(area);
        survey->box_area = sum_of_lanes(box_area);
    }
}

void survey_triangles(triangle_survey *survey, const pass_plan *plan,
                      const screen_triangles *triangles)
{
    if (triangles->corner_count == 3)
        survey_vectors(survey, plan, *triangles, 3);
    else
        survey_vectors(survey, plan, *triangles, 4);
}
