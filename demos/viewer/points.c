/* The baker cuts a cloud into compact pieces, and orders each so that any first part covers it. */
#include "demos/viewer/points.h"

#include "demos/viewer/samples.h"

#define SMALL_CLOUD 500000 /* Points. It is quick to draw whole. */
#define FEWEST 64

static tsr_mesh *thinned; /* For each of the model's draws. NULL: the cloud is small. */
static uint32_t draw_count;

void points_set_up(const tsr_model *model)
{
    uint64_t count = 0;
    for (const tsr_draw *draw = model->draws; draw < model->draws + model->draw_count; draw++) {
        if (draw->primitive == TSR_PRIMITIVE_POINTS)
            count += samples_instance_count(draw, 1) * draw->mesh->vertex_count;
    }
    draw_count = count > SMALL_CLOUD ? model->draw_count : 0;
    thinned = draw_count ? memory_allocate(draw_count * sizeof *thinned) : NULL;
}

/* The most that any instance's diagonal can measure, in heights of the picture. */
static float apparent_size(const tsr_draw *draw, const camera *view)
{
    float largest = 0;
    for (uint32_t i = 0; i < *draw->instances; i++) {
        const tsr_bounds box = tsr_bounds_transform(draw->transforms[i], draw->mesh->bounds);
        const tsr_vec3 nearest = {CLAMP(view->eye.x, box.min.x, box.max.x),
                                  CLAMP(view->eye.y, box.min.y, box.max.y),
                                  CLAMP(view->eye.z, box.min.z, box.max.z)};
        const float distance =
            tsr_vec3_length(tsr_vec3_sub(view->flat_slope ? view->target : nearest, view->eye));
        const float diagonal = tsr_vec3_length(tsr_vec3_sub(box.max, box.min));
        largest = MAX(largest, diagonal / (2 * camera_slope(view) * MAX(distance, view->near)));
    }
    return largest;
}

void points_thin(tsr_draw *draws, const tsr_pass *pass, const camera *view, float size)
{
    for (uint32_t i = 0; i < draw_count; i++) {
        if (draws[i].primitive != TSR_PRIMITIVE_POINTS)
            continue;
        const float across = apparent_size(&draws[i], view) * (float)pass->color.height / size;
        const float enough = across * across + FEWEST;
        thinned[i] = *draws[i].mesh;
        if (enough < (float)thinned[i].vertex_count)
            thinned[i].vertex_count = (uint32_t)enough;
        draws[i].mesh = &thinned[i];
    }
}
