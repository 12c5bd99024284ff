#include "pilots.h"

#define FIRING_RANGE 6.5f

static tsr_vec3 direction_of_keys(int left, int right, int up, int down)
{
    return tsr_vec3_normalize((tsr_vec3){(float)(tsr_app_held(right) - tsr_app_held(left)), 0,
                                         (float)(tsr_app_held(down) - tsr_app_held(up))});
}

/* Where the pointer's ray comes down to the lantern's height. Above the horizon it never does. */
static tsr_vec3 direction_of_pointer(const world *game, tsr_ray ray)
{
    if (ray.direction.y > -0.001f)
        return (tsr_vec3){ray.direction.x, 0, ray.direction.z};
    float distance = (HOVER_HEIGHT - ray.origin.y) / ray.direction.y;
    return level_offset(game->player.position, advance(ray.origin, ray.direction, distance));
}

command pilot_by_hand(const world *game, const tsr_app_frame *frame, const tsr_pass *view)
{
    static bool mouse_aims;
    for (uint32_t i = 0; i < frame->input_count; i++)
        mouse_aims |= frame->inputs[i].kind == TSR_INPUT_MOVE;

    command wish = {
        .move = direction_of_keys('a', 'd', 'w', 's'),
        .aim = direction_of_keys(TSR_KEY_LEFT, TSR_KEY_RIGHT, TSR_KEY_UP, TSR_KEY_DOWN),
        .fire = tsr_app_held(TSR_BUTTON_LEFT) || tsr_app_pressed(TSR_BUTTON_LEFT),
    };
    if (tsr_vec3_length(wish.aim) > 0) {
        mouse_aims = false;
        wish.fire = true;
    } else if (mouse_aims || wish.fire) {
        tsr_ray ray = tsr_pixel_ray(view, frame->pointer_x, frame->pointer_y);
        wish.aim = direction_of_pointer(game, ray);
    }
    return wish;
}

command pilot_by_itself(const world *game)
{
    tsr_vec3 here = game->player.position;
    command wish = {0};
    for (int i = BEACON_COUNT; i-- > 0;) {
        tsr_vec3 post = tsr_vec3_add(game->beacons[i].position, on_circle(game->time / 4, 2.3f, 0));
        tsr_vec3 way = level_offset(here, post);
        if (game->beacons[i].charge < 1)
            wish.move = tsr_vec3_scale(way, 1 / (0.5f + tsr_vec3_length(way)));
    }

    float nearest = FIRING_RANGE;
    for (const mover *wisp = game->wisps; wisp < game->wisps + game->wisp_count; wisp++) {
        float distance = level_distance(here, wisp->position);
        if (distance < nearest) {
            nearest = distance;
            wish.aim = level_offset(here, advance(wisp->position, wisp->velocity, distance / 25));
            wish.fire = true;
        }
    }
    return wish;
}
