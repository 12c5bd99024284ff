/*
 * Tests instances against a frustum, one to a lane, before any of their matrices is made. Each
 * stands as a sphere round its origin. That is loose, but it holds however a billboard turns.
 */
#include "spheres.h"

typedef struct sphere_lanes {
    tsr_vf centre[3], radius;
    tsr_vm is_affine; /* If not, the rest means nothing. */
} sphere_lanes;

/* A sum of absolute values stands for each length, which it is never below. */
TSR_INLINE sphere_lanes load_spheres(const tsr_mat4 *transforms, uint32_t count,
                                     const float reach[3])
{
    uint32_t offsets[TSR_LANES];
    tsr_vi_store(offsets, tsr_vi_min(tsr_lane_numbers(), tsr_vi_splat((int32_t)count - 1)) << 4);
    tsr_vf column[4];
    tsr_load_rows(transforms->m + 12, offsets, column);
    sphere_lanes spheres = {{column[0], column[1], column[2]},
                            tsr_vf_splat(0),
                            tsr_vf_equal(column[3], tsr_vf_splat(1))};
    TSR_UNROLL
    for (size_t axis = 0; axis < 3; axis++) {
        tsr_load_rows(transforms->m + 4 * axis, offsets, column);
        spheres.radius +=
            (tsr_vf_abs(column[0]) + tsr_vf_abs(column[1]) + tsr_vf_abs(column[2])) * reach[axis];
        spheres.is_affine &= tsr_vf_equal(column[3], tsr_vf_splat(0));
    }
    return spheres;
}

sphere_verdicts judge_spheres(const moved_frustum *in_world_space, const tsr_bounds *bounds,
                              const tsr_mat4 *transforms, uint32_t count)
{
    const float reach[3] = {MAX(-bounds->min.x, bounds->max.x), MAX(-bounds->min.y, bounds->max.y),
                            MAX(-bounds->min.z, bounds->max.z)};
    const frustum_planes *planes = &in_world_space->planes, *rounding = &in_world_space->rounding;
    sphere_verdicts verdicts = {0, 0};
    for (uint32_t first = 0; first < count; first += TSR_LANES) {
        const sphere_lanes spheres = load_spheres(transforms + first, count - first, reach);
        tsr_vm outside = ~tsr_every_lane(), inside = tsr_every_lane();
        for (size_t plane = 0; plane < FRUSTUM_PLANES; plane++) {
            tsr_vf distance = tsr_vf_splat(planes->term[3][plane]);
            tsr_vf error = tsr_vf_splat(rounding->term[3][plane]), spread = tsr_vf_splat(0);
            TSR_UNROLL
            for (size_t axis = 0; axis < 3; axis++) {
                const float slope = planes->term[axis][plane];
                distance += spheres.centre[axis] * slope;
                spread += spheres.radius * __builtin_fabsf(slope);
                error += (tsr_vf_abs(spheres.centre[axis]) + spheres.radius) *
                         rounding->term[axis][plane];
            }
            /* The instance's matrix and a billboard's turn are yet to be rounded too. */
            spread += 4.0f * error;
            outside |= tsr_vf_less(distance, -spread);
            inside &= tsr_vf_less(spread, distance);
        }
        const tsr_vm judged = spheres.is_affine & lanes_below(first, count);
        verdicts.outside |= tsr_mask_bits(judged & outside) << first;
        verdicts.inside |= tsr_mask_bits(judged & inside) << first;
    }
    return verdicts;
}
