#include "walk.h"

#define PLANES 6

void walk_begin(cluster_walk *walk, box pixels, uint32_t first, uint32_t end)
{
    walk->next = first;
    walk->end = end;
    walk->pixels = pixels;
    walk->culled_instance_end = 0;
    walk->margin = 0;
}

static void place_in_clip_space(cluster_walk *walk, const pass_plan *plan, float margin)
{
    float left = ((float)walk->pixels.left - margin) * SUBPIXELS;
    float right = ((float)walk->pixels.right + margin) * SUBPIXELS;
    float top = ((float)walk->pixels.top - margin) * SUBPIXELS;
    float bottom = ((float)walk->pixels.bottom + margin) * SUBPIXELS;
    walk->margin = margin;
    walk->in_clip_space = (frustum_planes){{
        {plan->scale_x, -plan->scale_x},
        {0, 0, plan->scale_y, -plan->scale_y},
        {0, 0, 0, 0, 1, -1},
        {plan->offset_x - left, right - plan->offset_x, plan->offset_y - top,
         bottom - plan->offset_y, 1, 1},
    }};
}

static void place_in_model_space(cluster_walk *walk, const cluster_cursor *cluster)
{
    /* A pixel covers the samples' offsets and the snapping. */
    float margin = 1;
    if (cluster->draw->primitive != TSR_PRIMITIVE_TRIANGLES)
        margin += line_width_of(cluster->draw);
    if (margin != walk->margin)
        place_in_clip_space(walk, cluster->plan, margin);

    const float *m = cluster->instance.model_to_clip.m;
    for (size_t lane = 0; lane < PLANES; lane += TSR_LANES) {
        TSR_UNROLL
        for (size_t column = 0; column < 4; column++) {
            tsr_vf sum = tsr_vf_splat(0), size = tsr_vf_splat(0);
            TSR_UNROLL
            for (size_t row = 0; row < 4; row++) {
                tsr_vf term =
                    tsr_vf_load(&walk->in_clip_space.term[row][lane]) * m[4 * column + row];
                sum += term;
                size += tsr_vf_abs(term);
            }
            tsr_vf_store(&walk->in_model_space.term[column][lane], sum);
            tsr_vf_store(&walk->rounding.term[column][lane], size * 0x1p-20f);
        }
    }
}

static bool is_outside(const cluster_walk *walk, const tsr_bounds *bounds)
{
    const float min[3] = {bounds->min.x, bounds->min.y, bounds->min.z};
    const float max[3] = {bounds->max.x, bounds->max.y, bounds->max.z};
    if (min[0] == max[0] && min[1] == max[1] && min[2] == max[2])
        return false;

    for (size_t lane = 0; lane < PLANES; lane += TSR_LANES) {
        /* How far inside each plane the box's best corner can be. */
        tsr_vf inside = tsr_vf_load(&walk->in_model_space.term[3][lane]) +
                        tsr_vf_load(&walk->rounding.term[3][lane]);
        TSR_UNROLL
        for (size_t axis = 0; axis < 3; axis++) {
            tsr_vf slope = tsr_vf_load(&walk->in_model_space.term[axis][lane]);
            tsr_vf rounding = tsr_vf_load(&walk->rounding.term[axis][lane]);
            inside += tsr_vf_max(slope * min[axis], slope * max[axis]) +
                      rounding * MAX(-min[axis], max[axis]);
        }
        if (tsr_any(tsr_vf_less(inside, tsr_vf_splat(0))))
            return true;
    }
    return false;
}

bool walk_next(cluster_walk *walk, cluster_cursor *cluster)
{
    while (walk->next < walk->end) {
        cluster_seek(cluster, walk->next++);
        const tsr_mesh *mesh = cluster->state.mesh;
        bool rigid = cluster->traits.rigid;

        if (walk->culled_instance_end != cluster->instance_end) {
            walk->culled_instance_end = cluster->instance_end;
            place_in_model_space(walk, cluster);
            const tsr_bounds *moved = cluster->draw->moved_bounds;
            if (rigid ? is_outside(walk, &mesh->bounds) : moved && is_outside(walk, moved)) {
                walk->next = MIN(cluster->instance_end, walk->end);
                continue;
            }
        }
        if (!rigid || !mesh->meshlets || !is_outside(walk, &meshlet_of(cluster)->bounds))
            return true;
    }
    return false;
}
