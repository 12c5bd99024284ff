/* Axis-aligned boxes in space. */
#include <tessera/math.h>

#include "base.h"

tsr_bounds tsr_bounds_join(tsr_bounds a, tsr_bounds b)
{
    return (tsr_bounds){{MIN(b.min.x, a.min.x), MIN(b.min.y, a.min.y), MIN(b.min.z, a.min.z)},
                        {MAX(b.max.x, a.max.x), MAX(b.max.y, a.max.y), MAX(b.max.z, a.max.z)}};
}

/* Each term of a coordinate is least at one end of its own axis, whatever the others do. */
tsr_bounds tsr_bounds_transform(tsr_mat4 transform, tsr_bounds box)
{
    const float from[3] = {box.min.x, box.min.y, box.min.z},
                to[3] = {box.max.x, box.max.y, box.max.z};
    float least[3], most[3];
    for (size_t row = 0; row < 3; row++) {
        least[row] = most[row] = transform.m[12 + row];
        for (size_t axis = 0; axis < 3; axis++) {
            const float slope = transform.m[4 * axis + row];
            least[row] += MIN(slope * from[axis], slope * to[axis]);
            most[row] += MAX(slope * from[axis], slope * to[axis]);
        }
    }
    return (tsr_bounds){{least[0], least[1], least[2]}, {most[0], most[1], most[2]}};
}
