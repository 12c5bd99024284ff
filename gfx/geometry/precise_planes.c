/*
 * In a very large triangle, a varying's value in one cell is a small difference of its huge values
 * at the corners. So each plane is found in doubles, and rounded only when it is complete. The work
 * is in homogeneous coordinates, where corner i's weight is the cross product of the other two.
 * That needs no screen position, so all the pieces of a clipped triangle share one set of planes.
 */
#include "precise_planes.h"

#include "corners.h"
#include "precise.h"

static float output_of(const cluster_cursor *cluster, uint32_t vertex, uint32_t index)
{
    return cluster->vertices.varyings[index / 4][tsr_table_index(vertex, index % 4)];
}

/* Pixels from (x, y) times w, and w. An unclipped triangle lies where it was snapped to. */
static void place_corner(const cluster_cursor *cluster, uint32_t vertex, bool clipped, double x,
                         double y, double p[3])
{
    const pass_plan *plan = cluster->plan;
    if (!clipped) {
        p[2] = cluster->vertices.clip[3][vertex];
        p[0] = (screen_value(cluster, vertex, SCREEN_X) - x) * p[2] / SUBPIXELS;
        p[1] = (screen_value(cluster, vertex, SCREEN_Y) - y) * p[2] / SUBPIXELS;
        return;
    }
    double clip[4];
    precise_position(cluster, vertex, clip);
    p[0] = (clip[0] * plan->scale_x + clip[3] * (plan->offset_x - x)) / SUBPIXELS;
    p[1] = (clip[1] * plan->scale_y + clip[3] * (plan->offset_y - y)) / SUBPIXELS;
    p[2] = clip[3];
}

/* Finds the plane of each corner's weight over w, and returns the facing: 1, or -1 for the back. */
static float find_weights(const cluster_cursor *cluster, const uint32_t vertices[3], int32_t x,
                          int32_t y, double weights[3][3])
{
    bool clipped = false;
    for (int i = 0; i < 3; i++)
        clipped |= screen_value(cluster, vertices[i], SCREEN_X) == UNSAFE_X;
    double p[3][3];
    for (int i = 0; i < 3; i++)
        place_corner(cluster, vertices[i], clipped, x, y, p[i]);

    TSR_UNROLL
    for (int i = 0; i < 3; i++) {
        const double *a = p[(i + 1) % 3], *b = p[(i + 2) % 3];
        TSR_UNROLL
        for (int k = 0; k < 3; k++)
            weights[i][k] = a[(k + 1) % 3] * b[(k + 2) % 3] - a[(k + 2) % 3] * b[(k + 1) % 3];
    }
    const double determinant =
        weights[0][0] * p[0][0] + weights[0][1] * p[0][1] + weights[0][2] * p[0][2];
    const double scale = cluster->front_sign / __builtin_fabs(determinant);
    TSR_UNROLL
    for (int i = 0; i < 9; i++)
        weights[i / 3][i % 3] *= scale;
    return determinant < 0 ? -cluster->front_sign : cluster->front_sign;
}

bool write_precise_planes(const cluster_cursor *cluster, uint32_t corners, int32_t x, int32_t y,
                          float *planes)
{
    const uint32_t varyings = cluster->traits.varyings, facet_values = cluster->traits.facet_values;
    const uint32_t vertices[3] = {corner_of(corners, 0), corner_of(corners, 1),
                                  corner_of(corners, 2)};
    double weights[3][3];
    const float facing = find_weights(cluster, vertices, x, y, weights);

    bool flat = true;
    for (size_t plane = 0; plane <= varyings; plane++) {
        double at[3] = {1, 1, 1};
        for (int i = 0; plane > 0 && i < 3; i++)
            at[i] = output_of(cluster, vertices[cluster->flat_varyings >> (plane - 1) & 1 ? 0 : i],
                              (uint32_t)plane - 1);
        flat &= at[1] - at[0] == 0 && at[2] - at[0] == 0;
        TSR_UNROLL
        for (size_t k = 0; k < 3; k++)
            planes[3 * plane + k] =
                (float)(at[0] * weights[0][k] + at[1] * weights[1][k] + at[2] * weights[2][k]);
    }
    for (size_t plane = 0; flat && plane <= varyings; plane++) {
        planes[3 * plane] = planes[3 * plane + 1] = 0;
        planes[3 * plane + 2] =
            plane ? output_of(cluster, vertices[0], (uint32_t)plane - 1) * facing : facing;
    }
    for (uint32_t i = 0; i < facet_values; i++)
        planes[3 * (varyings + 1) + i] =
            output_of(cluster, vertices[0], varyings + i + (facing < 0 ? facet_values : 0));
    return flat;
}
