/*
 * Tests bounding boxes against the frustum of some pixels: first an instance's, then each of its
 * meshlets'. The frustum is moved into the model's space once for each instance, so no box is
 * transformed. Every test allows for rounding, because culling must never change a pixel.
 * Of many instances, spheres.c settles most beforehand.
 */
#include "cull.h"

#include "instance.h"

/* With fewer, their boxes are tested about as quickly. */
#define INSTANCES_WORTH_SPHERES 8

void cull_begin(frustum_culler *culler, box pixels, uint32_t first, uint32_t end)
{
    culler->next = first;
    culler->end = end;
    culler->pixels = pixels;
    culler->placed_draw = NULL;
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

static void move_frustum(frustum_culler *culler, const cluster_cursor *cluster,
                         const tsr_mat4 *to_clip, moved_frustum *moved)
{
    /* A pixel covers the samples' offsets and the snapping. */
    float margin = 1;
    if (cluster->draw->primitive != TSR_PRIMITIVE_TRIANGLES)
        margin += line_thickness_of(cluster->draw);
    if (margin != culler->margin)
        place_in_clip_space(culler, cluster->plan, margin);

    const float *m = to_clip->m;
    for (size_t lane = 0; lane < FRUSTUM_PLANES; lane += TSR_LANES) {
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
            tsr_vf_store(&moved->planes.term[column][lane], sum);
            tsr_vf_store(&moved->rounding.term[column][lane], size * 0x1p-20f);
        }
    }
}

static bool is_unset(const tsr_bounds *bounds)
{
    return bounds->min.x == bounds->max.x && bounds->min.y == bounds->max.y &&
           bounds->min.z == bounds->max.z;
}

static bool is_outside(const moved_frustum *frustum, const tsr_bounds *bounds)
{
    const float min[3] = {bounds->min.x, bounds->min.y, bounds->min.z};
    const float max[3] = {bounds->max.x, bounds->max.y, bounds->max.z};
    if (is_unset(bounds))
        return false;

    for (size_t lane = 0; lane < FRUSTUM_PLANES; lane += TSR_LANES) {
        /* How far inside each plane the box's best corner can be. */
        tsr_vf inside = tsr_vf_load(&frustum->planes.term[3][lane]) +
                        tsr_vf_load(&frustum->rounding.term[3][lane]);
        TSR_UNROLL
        for (size_t axis = 0; axis < 3; axis++) {
            tsr_vf slope = tsr_vf_load(&frustum->planes.term[axis][lane]);
            tsr_vf rounding = tsr_vf_load(&frustum->rounding.term[axis][lane]);
            inside += tsr_vf_max(slope * min[axis], slope * max[axis]) +
                      rounding * MAX(-min[axis], max[axis]);
        }
        if (tsr_any(tsr_vf_less(inside, tsr_vf_splat(0))))
            return true;
    }
    return false;
}

/* Those of a whole instance, or NULL if they are not known. */
static const tsr_bounds *bounds_of(const cluster_cursor *cluster)
{
    return cluster->traits.rigid ? &cluster->state.mesh->bounds : cluster->draw->moved_bounds;
}

static bool has_spheres(const cluster_cursor *cluster)
{
    const tsr_draw *draw = cluster->draw;
    return instance_count_of(draw) >= INSTANCES_WORTH_SPHERES && draw->transforms &&
           bounds_of(cluster) && !is_unset(bounds_of(cluster));
}

/* Judges instances from `first`, as far as the range goes. */
static void judge_instances(frustum_culler *culler, const cluster_cursor *cluster, uint32_t first)
{
    const tsr_draw *draw = cluster->draw;
    if (culler->placed_draw != draw) {
        culler->placed_draw = draw;
        tsr_mat4 to_clip = cluster->plan->pass->view_projection;
        bias_depth(&to_clip, draw->depth_bias);
        move_frustum(culler, cluster, &to_clip, &culler->in_world_space);
    }
    const uint32_t last = instance_of(cluster, MIN(culler->end, cluster->draw_end) - 1);
    culler->judged_first = first;
    culler->judged_end = MIN(first + MOST_SPHERES, last + 1);
    culler->verdicts = judge_spheres(&culler->in_world_space, bounds_of(cluster),
                                     draw->transforms + first, culler->judged_end - first);
}

/* Passes over any instances that are outside, and returns whether there were some. */
static bool skip_by_spheres(frustum_culler *culler, const cluster_cursor *cluster)
{
    const uint32_t instance = instance_of(cluster, culler->next);
    if (culler->placed_draw != cluster->draw || instance >= culler->judged_end)
        judge_instances(culler, cluster, instance);
    const uint32_t place = instance - culler->judged_first;
    const uint32_t skipped =
        (uint32_t)__builtin_ctzll(~(uint64_t)(culler->verdicts.outside >> place));
    culler->is_all_inside = culler->verdicts.inside >> place & 1;
    if (skipped)
        culler->next = first_cluster_of(cluster, instance + skipped);
    return skipped != 0;
}

/* Seeks to the instance of the next cluster, or else moves `next` past it and returns false. */
static bool enter_if_in_view(frustum_culler *culler, cluster_cursor *cluster)
{
    if (!is_of_draw(cluster, culler->next))
        cluster_seek(cluster, culler->next);
    culler->is_all_inside = false;
    if (has_spheres(cluster) && skip_by_spheres(culler, cluster))
        return false;
    cluster_seek(cluster, culler->next);
    culler->placed_instance_end = cluster->instance_end;
    if (culler->is_all_inside)
        return true;

    move_frustum(culler, cluster, &cluster->instance.model_to_clip, &culler->in_model_space);
    /* A lone meshlet is tested as a meshlet. */
    const bool is_lone = cluster->traits.rigid && cluster->state.mesh->meshlet_count == 1;
    if (is_lone || !bounds_of(cluster) || !is_outside(&culler->in_model_space, bounds_of(cluster)))
        return true;
    culler->next = cluster->instance_end;
    return false;
}

bool cull_next(frustum_culler *culler, cluster_cursor *cluster)
{
    while (culler->next < culler->end) {
        if (culler->next >= culler->placed_instance_end && !enter_if_in_view(culler, cluster))
            continue;
        cluster_seek(cluster, culler->next++);
        if (culler->is_all_inside || !cluster->traits.rigid || !cluster->state.mesh->meshlets ||
            !is_outside(&culler->in_model_space, &meshlet_of(cluster)->bounds))
            return true;
    }
    return false;
}
