/* An axis-aligned box in doubles, and when one is too far from the origin for floats. */
#ifndef BAKER_BOX_H
#define BAKER_BOX_H

#include <math.h>
#include <stdbool.h>
#include <tessera/math.h>

/* At this many times its size from the origin, floats still resolve 1/30,000 of a model. */
#define BOX_FAR 256

typedef struct box {
    double min[3], max[3];
} box;

static inline box box_empty(void)
{
    return (box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

/* Ignores a NaN. */
static inline void box_add(box *bounds, int axis, double value)
{
    bounds->min[axis] = value < bounds->min[axis] ? value : bounds->min[axis];
    bounds->max[axis] = value > bounds->max[axis] ? value : bounds->max[axis];
}

static inline tsr_bounds box_to_floats(box bounds)
{
    return (tsr_bounds){{bounds.min[0], bounds.min[1], bounds.min[2]},
                        {bounds.max[0], bounds.max[1], bounds.max[2]}};
}

static inline int box_longest_axis(const box *bounds)
{
    int longest = 0;
    for (int axis = 1; axis < 3; axis++) {
        if (bounds->max[axis] - bounds->min[axis] > bounds->max[longest] - bounds->min[longest])
            longest = axis;
    }
    return longest;
}

/* The distance of a box's centre from the origin, in sizes of the box. */
static inline double box_remoteness(const box *bounds)
{
    int longest = box_longest_axis(bounds);
    double distance = 0;
    for (int axis = 0; axis < 3; axis++)
        distance = fmax(distance, fabs(bounds->min[axis] + bounds->max[axis]) / 2);
    return distance ? distance / (bounds->max[longest] - bounds->min[longest]) : 0;
}

/* What to subtract from coordinates in the box: its centre if it is far out, or else zero. */
static inline bool box_origin(const box *bounds, double origin[3])
{
    bool far = box_remoteness(bounds) > BOX_FAR;
    for (int axis = 0; axis < 3; axis++)
        origin[axis] = far ? (bounds->min[axis] + bounds->max[axis]) / 2 : 0;
    return far;
}

#endif
