#include "demos/viewer/interior.h"

#include <tessera/pick.h>

#include "demos/viewer/samples.h"

#define MOST_INSTANCES 20000 /* A ray tries them all. */
#define DIRECTIONS 26        /* To the faces, edges and corners of a cube. */
#define ENCLOSED 18          /* Of those, the ones that must meet a wall. */
#define SAMPLED_TRIANGLES 96

typedef struct survey {
    tsr_pass solids; /* Both sides of every triangle that hides something. */
    tsr_bounds bounds;
    tsr_vec3 size;
} survey;

/* What can be seen from one place. */
typedef struct surroundings {
    uint32_t walls, fronts;
    tsr_vec3 escape; /* The sum of the directions in which there is nothing. */
    bool has_ceiling, has_floor;
} surroundings;

static tsr_vec3 within(const survey *model, float x, float y, float z)
{
    const tsr_vec3 size = model->size;
    return tsr_vec3_add(model->bounds.min, (tsr_vec3){x * size.x, y * size.y, z * size.z});
}

static surroundings look_around(const survey *model, tsr_vec3 from)
{
    surroundings seen = {0};
    for (int i = 0; i <= DIRECTIONS; i++) {
        const int x = i % 3 - 1, y = i / 3 % 3 - 1, z = i / 9 - 1;
        const tsr_vec3 direction = {(float)x, (float)y, (float)z};
        tsr_hit hit;
        if (!x && !y && !z)
            continue;
        if (!tsr_pick(&model->solids, (tsr_ray){from, direction}, &hit)) {
            seen.escape = tsr_vec3_add(seen.escape, direction);
        } else if (!hit.is_back || model->solids.draws[hit.draw].material->double_sided) {
            seen.walls++;
            seen.fronts += !hit.is_back;
            seen.has_ceiling |= !x && !z && y > 0;
            seen.has_floor |= !x && !z && y < 0;
        }
    }
    return seen;
}

static bool sees(const survey *model, tsr_vec3 eye, tsr_vec3 point, bool only_fronts)
{
    tsr_hit hit;
    return tsr_pick(&model->solids, (tsr_ray){eye, tsr_vec3_sub(point, eye)}, &hit) &&
           hit.distance > 0.999f && !(only_fronts && hit.is_back);
}

static bool shows_outside(const survey *model, tsr_vec3 point)
{
    for (int corner = 0; corner < 8; corner++) {
        const tsr_vec3 away = {corner & 1 ? 1.3f : -1.3f, corner & 2 ? -1 : 1,
                               corner & 4 ? 1.4f : -1.4f};
        const tsr_vec3 eye = tsr_vec3_add(within(model, 0.5f, 0.5f, 0.5f),
                                          tsr_vec3_scale(away, tsr_vec3_length(model->size)));
        if (sees(model, eye, point, false))
            return true;
    }
    return false;
}

static tsr_vec3 sample(const survey *model, int index)
{
    return samples_triangle(model->solids.draws, model->solids.draw_count,
                            (index + 0.5) / SAMPLED_TRIANGLES);
}

/* A cup or a car encloses a place too, but has far more to show from outside. */
static bool hides_much(const survey *model, tsr_vec3 spot, bool has_ceiling)
{
    const int weight = has_ceiling ? 3 : 1;
    int hidden = 0, shown = 0;
    for (int i = 0; i < SAMPLED_TRIANGLES; i++)
        hidden +=
            sees(model, spot, sample(model, i), true) && !shows_outside(model, sample(model, i));
    for (int i = 0; i < SAMPLED_TRIANGLES && shown < weight * hidden; i++)
        shown += shows_outside(model, sample(model, i));
    return shown < weight * hidden;
}

/* A cupboard is open at one side too, but has an outside. */
static bool is_stage(const survey *model, tsr_vec3 spot, surroundings seen)
{
    tsr_hit roof;
    const tsr_ray down = {{spot.x, model->bounds.max.y + model->size.y, spot.z}, {0, -1, 0}};
    return seen.has_ceiling && seen.has_floor && seen.fronts == seen.walls &&
           __builtin_fabsf(seen.escape.x) + __builtin_fabsf(seen.escape.z) >
               __builtin_fabsf(seen.escape.y) &&
           tsr_pick(&model->solids, down, &roof) && roof.is_back;
}

static float free_way(const survey *model, tsr_vec3 from, tsr_vec3 direction)
{
    tsr_hit hit;
    return tsr_pick(&model->solids, (tsr_ray){from, direction}, &hit) ? hit.distance : 0;
}

static camera view_of_room(const survey *model, tsr_vec3 spot)
{
    static const tsr_vec3 ways[] = {
        {0, 0, -1}, {1, 0, 0}, {-0.7071f, 0, -0.7071f}, {0.7071f, 0, -0.7071f}};
    camera view = {spot, tsr_vec3_add(spot, ways[0]), .fov = 60};
    float longest = 0;
    for (const tsr_vec3 *way = ways; way < ways + COUNT_OF(ways); way++) {
        const float ahead = free_way(model, spot, *way);
        const float behind = free_way(model, spot, tsr_vec3_scale(*way, -1));
        if (ahead + behind > longest) {
            longest = ahead + behind;
            view.eye = tsr_vec3_sub(spot, tsr_vec3_scale(*way, 0.7f * behind));
            view.target = tsr_vec3_add(spot, tsr_vec3_scale(*way, 0.1f * ahead));
        }
    }
    return view;
}

static uint32_t find_camera_within(const survey *model, const tsr_pose *pose)
{
    for (uint32_t i = 0; i < MIN(pose->model->camera_count, 8); i++) {
        if (look_around(model, pose->cameras[i].eye).walls >= ENCLOSED)
            return i;
    }
    return TSR_AT_REST;
}

interior interior_find(const tsr_pose *pose, tsr_draw *scratch)
{
    survey model = {{.draws = scratch, .double_sided = true},
                    pose->bounds,
                    tsr_vec3_sub(pose->bounds.max, pose->bounds.min)};
    for (const tsr_draw *draw = pose->draws; draw < pose->draws + pose->model->draw_count; draw++) {
        if (draw->mesh->meshlet_count && draw->material->alpha_mode != TSR_ALPHA_BLEND)
            scratch[model.solids.draw_count++] = *draw;
    }
    interior found = {.camera = TSR_AT_REST};
    const uint64_t instances = samples_instance_count(scratch, model.solids.draw_count);
    if (instances == 0 || instances > MOST_INSTANCES)
        return found;
    found.camera = find_camera_within(&model, pose);

    /* First at about the height of a person in a hall, then in a room, and then over the table. */
    static const tsr_vec3 spots[] = {{0.51f, 0.25f, 0.49f},
                                     {0.49f, 0.5f, 0.51f},
                                     {0.52f, 0.75f, 0.52f},
                                     {0.3f, 0.5f, 0.7f},
                                     {0.7f, 0.5f, 0.3f}};
    for (size_t i = 0; i < COUNT_OF(spots) && !found.kind; i++) {
        const tsr_vec3 spot = within(&model, spots[i].x, spots[i].y, spots[i].z);
        const surroundings seen = look_around(&model, spot);
        if (seen.walls < ENCLOSED || !seen.fronts)
            continue;
        const bool opens_aside = __builtin_fabsf(seen.escape.x) > __builtin_fabsf(seen.escape.z);
        found.opening =
            (tsr_vec3){opens_aside ? seen.escape.x : 0, 0, opens_aside ? 0 : seen.escape.z};
        found.view = view_of_room(&model, spot);
        found.kind = is_stage(&model, spot, seen)                 ? INTERIOR_STAGE
                     : hides_much(&model, spot, seen.has_ceiling) ? INTERIOR_ROOM
                                                                  : INTERIOR_NONE;
    }
    if (found.camera != TSR_AT_REST)
        found.kind = INTERIOR_ROOM;
    else if (found.kind && pose->model->camera_count)
        found.camera = 0;
    return found;
}
