#include "demos/viewer/shadows.h"

#include "demos/viewer/samples.h"

#define MOST_PICKED_INSTANCES 4096 /* A ray tries them all. */

/* However many maps there are, they share the same memory. The nearest comes first. */
static const uint32_t sides[SHADOWS_MOST_MAPS][SHADOWS_MOST_MAPS] = {
    {SHADOWS_SIZE}, {1664, 1152}, {1408, 1152, 896}};

/* How far away the things in view are: at the target, or where something comes before it. */
static float focus_of(const camera *view, const tsr_pass *casters)
{
    const tsr_vec3 ahead = tsr_vec3_sub(view->target, view->eye);
    const float distance = tsr_vec3_length(ahead);
    if (samples_instance_count(casters->draws, casters->draw_count) > MOST_PICKED_INSTANCES)
        return distance;
    const tsr_vec3 lower = {ahead.x, ahead.y - 0.4f * distance * camera_slope(view), ahead.z};
    tsr_hit hit;
    const bool is_hit = tsr_pick(casters, (tsr_ray){view->eye, lower}, &hit);
    return is_hit ? distance * MIN(1.5f * hit.distance, 1) : distance;
}

/* A box has only these few sizes, since shadows' edges crawl while it changes size. */
static float in_steps(float length)
{
    return tsr_exp2(tsr_floor(2 * tsr_log2(length) + 1) / 2);
}

static tsr_bounds box_ahead(const camera *view, float half_side)
{
    const tsr_vec3 heading = tsr_vec3_normalize(tsr_vec3_sub(view->target, view->eye));
    const tsr_vec3 centre = tsr_vec3_add(view->eye, tsr_vec3_scale(heading, half_side));
    const tsr_vec3 half = {0.7f * half_side, 0.7f * half_side, 0.7f * half_side};
    return (tsr_bounds){tsr_vec3_sub(centre, half), tsr_vec3_add(centre, half)};
}

uint32_t shadows_fit(tsr_lighting *lighting, float *texels, const camera *view,
                     const tsr_pass *casters, tsr_pass *passes)
{
    static tsr_shadow_map maps[SHADOWS_MOST_MAPS];
    const tsr_bounds whole = tsr_bounds_join(staged.travel, staged.pose.bounds);
    const float size = tsr_vec3_length(tsr_vec3_sub(whole.max, whole.min));
    const float nearest = in_steps(MAX(focus_of(view, casters), size / 65536 + 0x1p-60f));
    const uint32_t count = 8 * nearest > size ? 1 : 64 * nearest > size ? 2 : 3;

    for (uint32_t i = 0; i < count; i++) {
        const uint32_t side = sides[count - 1][i];
        maps[i] =
            (tsr_shadow_map){{texels, side, side}, .wider = i + 1 < count ? &maps[i + 1] : NULL};
        texels += (size_t)side * side;
        if (maps[i].wider)
            tsr_shadow_fit(&maps[i], lighting->sun,
                           box_ahead(view, i ? in_steps(tsr_sqrt(nearest * size / 2)) : nearest),
                           size);
        else
            tsr_shadow_fit(&maps[i], lighting->sun, whole, 0);
        passes[i] = tsr_shadow_pass(&maps[i], casters->draws, casters->draw_count);
    }
    lighting->shadows = maps;
    return count;
}
