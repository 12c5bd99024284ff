/* Each side of the view is a plane through the eye, pushed out until it clears every point. */
#include "demos/viewer/framing.h"

/* The rest is for the HUD, the shadow and points that were not seen. */
#define FILLED_SHARE 0.84f

enum {
    RIGHT,
    LEFT,
    TOP,
    BOTTOM,
    SIDES
};

framing framing_start(tsr_vec3 centre, tsr_vec3 back, float fov, float aspect, bool turns)
{
    const float slope = FILLED_SHARE * camera_slope(&(camera){.fov = fov}),
                least = -__builtin_inff();
    const tsr_vec3 right = tsr_vec3_normalize(tsr_vec3_cross((tsr_vec3){0, 1, 0}, back));
    back = tsr_vec3_normalize(back);
    return (framing){centre,
                     right,
                     tsr_vec3_cross(back, right),
                     back,
                     fov,
                     {slope * aspect, slope},
                     turns,
                     {least, least, least, least}};
}

static float level_length(tsr_vec3 v)
{
    return tsr_sqrt(v.x * v.x + v.z * v.z);
}

void framing_add(tsr_vec3 point, void *in_progress)
{
    framing *fit = in_progress;
    point = tsr_vec3_sub(point, fit->centre);
    for (int side = 0; side < SIDES; side++) {
        const tsr_vec3 outward =
            tsr_vec3_add(tsr_vec3_scale(side < TOP ? fit->right : fit->up, side % 2 ? -1 : 1),
                         tsr_vec3_scale(fit->back, fit->slopes[side / 2]));
        const float reach = fit->turns
                                ? level_length(point) * level_length(outward) + point.y * outward.y
                                : tsr_vec3_dot(point, outward);
        fit->reach[side] = MAX(fit->reach[side], reach);
    }
}

camera framing_finish(const framing *fit)
{
    const float *reach = fit->reach;
    const float distance = MAX((reach[RIGHT] + reach[LEFT]) / (2 * fit->slopes[0]),
                               (reach[TOP] + reach[BOTTOM]) / (2 * fit->slopes[1]));
    if (!(distance > 0))
        return (camera){.fov = fit->fov};

    /* The orbit is about the target, so that slides along the line of sight to the axis. */
    const float rise = (reach[TOP] - reach[BOTTOM]) / 2;
    const tsr_vec3 middle =
        tsr_vec3_add(fit->centre, tsr_vec3_scale(fit->right, (reach[RIGHT] - reach[LEFT]) / 2));
    return (camera){
        .eye = tsr_vec3_add(tsr_vec3_add(middle, tsr_vec3_scale(fit->up, rise)),
                            tsr_vec3_scale(fit->back, distance)),
        .target = tsr_vec3_add(middle, (tsr_vec3){0, rise / fit->up.y, 0}),
        .fov = fit->fov,
    };
}
