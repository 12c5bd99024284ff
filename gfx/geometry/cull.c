/*
 * Tests bounding boxes against the frustum of some pixels: first an instance's, then each of its
 * meshlets'. The frustum is moved into the model's space once for each instance, so no box is
 * transformed. Every test allows for rounding, because culling must never change a pixel.
 */
#include "cull.h"

#define PLANES 6

void cull_begin(frustum_culler *culler, box pixels, uint32_t first, uint32_t end)
{
    culler->next = first;
    culler->end = end;
    culler->pixels = pixels;
    culler->placed_instance_end = 0;
    culler->margin = 0;
}

static void place_in_clip_space(frustum_culler *culler, const pass_plan *plan, float margin)
{
    float left = ((float)culler->pixels.left - margin) * SUBPIXELS;
    float right = ((float)culler->pixels.right + margin) * SUBPIXELS;
    float top = ((float)culler->pixels.top - margin) * SUBPIXELS;
    float bottom = ((float)culler->pixels.bottom + margin) * SUBPIXELS;
    culler->margin = margin;
    culler->in_clip_space = (frustum_planes){{
        {plan->scale_x, -plan->scale_x},
        {0, 0, plan->scale_y, -plan->scale_y},
        {0, 0, 0, 0, 1, -1},
        {plan->offset_x - left, right - plan->offset_x, plan->offset_y - top,
         bottom - plan->offset_y, 1, 1},
    }};
}

static void place_in_model_space(frustum_culler *culler, const cluster_cursor *cluster)
{
    /* A pixel covers the samples' offsets and the snapping. */
    float margin = 1;
    if (cluster->draw->primitive != TSR_PRIMITIVE_TRIANGLES)
        margin += line_thickness_of(cluster->draw);
    if (margin != culler->margin)
        place_in_clip_space(culler, cluster->plan, margin);

    const float *m = cluster->instance.model_to_clip.m;
    for (size_t lane = 0; lane < PLANES; lane += TSR_LANES) {
        TSR_UNROLL
        for (size_t column = 0; column < 4; column++) {
            tsr_vf sum = tsr_vf_splat(0), size = tsr_vf_splat(0);
            TSR_UNROLL
            for (size_t row = 0; row < 4; row++) {
                tsr_vf term =
                    tsr_vf_load(&culler->in_clip_space.term[row][lane]) * m[4 * column + row];
                sum += term;
                size += tsr_vf_abs(term);
            }
            tsr_vf_store(&culler->in_model_space.term[column][lane], sum);
            tsr_vf_store(&culler->rounding.term[column][lane], size * 0x1p-20f);
        }
    }
}

static bool is_outside(const frustum_culler *culler, const tsr_bounds *bounds)
{
    const float min[3] = {bounds->min.x, bounds->min.y, bounds->min.z};
    const float max[3] = {bounds->max.x, bounds->max.y, bounds->max.z};
    if (min[0] == max[0] && min[1] == max[1] && min[2] == max[2])
        return false;

    for (size_t lane = 0; lane < PLANES; lane += TSR_LANES) {
        /* How far inside each plane the box's best corner can be. */
        tsr_vf inside = tsr_vf_load(&culler->in_model_space.term[3][lane]) +
                        tsr_vf_load(&culler->rounding.term[3][lane]);
        TSR_UNROLL
        for (size_t axis = 0; axis < 3; axis++) {
            tsr_vf slope = tsr_vf_load(&culler->in_model_space.term[axis][lane]);
            tsr_vf rounding = tsr_vf_load(&culler->rounding.term[axis][lane]);
            inside += tsr_vf_max(slope * min[axis], slope * max[axis]) +
                      rounding * MAX(-min[axis], max[axis]);
        }
        if (tsr_any(tsr_vf_less(inside, tsr_vf_splat(0))))
            return true;
    }
    return false;
}

bool cull_next(frustum_culler *culler, cluster_cursor *cluster)
{
    while (culler->next < culler->end) {
        cluster_seek(cluster, culler->next++);
        const tsr_mesh *mesh = cluster->state.mesh;
        bool rigid = cluster->traits.rigid;

        if (culler->placed_instance_end != cluster->instance_end) {
            culler->placed_instance_end = cluster->instance_end;
            place_in_model_space(culler, cluster);
            /* A lone meshlet is tested below. */
            const tsr_bounds *whole = mesh->meshlet_count == 1 ? NULL : &mesh->bounds;
            const tsr_bounds *bounds = rigid ? whole : cluster->draw->moved_bounds;
            if (bounds && is_outside(culler, bounds)) {
                culler->next = MIN(cluster->instance_end, culler->end);
                continue;
            }
        }
        if (!rigid || !mesh->meshlets || !is_outside(culler, &meshlet_of(cluster)->bounds))
            return true;
    }
    return false;
}
