/* The baker cuts a cloud into compact pieces, and orders each so that any first part covers it. */
#include "demos/viewer/points.h"

#include "demos/viewer/samples.h"
#include "demos/viewer/splats.h"

#define SMALL_CLOUD 20000  /* Points. The renderer is quick with these, and anti-aliases them. */
#define LARGE_CLOUD 500000 /* More are thinned. */
#define FEWEST 64

static tsr_mesh *thinned;  /* For each of the model's draws. NULL: none is thinned. */
static tsr_draw *splatted; /* Room for them all. NULL: the cloud is small. */
static uint32_t draw_count;
static float point_side;
static uint64_t shown;

static uint64_t points_in(const tsr_draw *draw)
{
    return draw->primitive == TSR_PRIMITIVE_POINTS
               ? samples_instance_count(draw, 1) * draw->mesh->vertex_count
               : 0;
}

void points_set_up(const demo_state *state, const tsr_model *model, float side, bool thin)
{
    uint64_t count = 0;
    for (uint32_t i = 0; i < model->draw_count; i++)
        count += points_in(&model->draws[i]);
    draw_count = count ? model->draw_count : 0;
    point_side = side;
    if (thin && count > LARGE_CLOUD)
        thinned = memory_allocate(draw_count * sizeof *thinned);
    if (count > SMALL_CLOUD) {
        splatted = memory_allocate(draw_count * sizeof *splatted);
        splats_set_up(&state->target, (uint32_t)(side + 0.5f));
    }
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

static void thin_out(tsr_draw *draw, tsr_mesh *fewer, const tsr_pass *pass, const camera *view)
{
    const float across = apparent_size(draw, view) * (float)pass->color.height / point_side;
    const float enough = across * across + FEWEST;
    *fewer = *draw->mesh;
    if (enough < (float)fewer->vertex_count)
        fewer->vertex_count = (uint32_t)enough;
    draw->mesh = fewer;
}

void points_draw(tsr_draw *draws, tsr_pass *pass, const camera *view)
{
    shown = 0;
    for (uint32_t i = 0; i < draw_count; i++) {
        if (draws[i].primitive != TSR_PRIMITIVE_POINTS)
            continue;
        draws[i].line_thickness = &point_side;
        if (thinned)
            thin_out(&draws[i], &thinned[i], pass, view);
        shown += points_in(&draws[i]);
    }
    if (!splatted)
        return;

    uint32_t kept = 0, taken = 0;
    for (uint32_t i = 0; i < pass->draw_count; i++)
        *(splats_can_draw(&draws[i]) ? &splatted[taken++] : &draws[kept++]) = draws[i];
    pass->draw_count = kept;
    if (taken)
        splats_draw(splatted, taken, pass);
}

void points_report(report *line)
{
    if (draw_count)
        report_integer(line, "points", shown);
}
