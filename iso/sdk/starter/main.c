/*
 * Roll the ball into the rings before the time is up, with the arrow keys or WASD.
 *
 *     tessera view main.c                     in a window
 *     tessera run main.c                      booted in a virtual machine
 *     tessera iso main.c --out game.iso       for a USB stick
 */
#include <stdio.h>
#include <stdlib.h>

#include <tessera/app.h>

#define HALF_FIELD 6.0f
#define ROUND_SECONDS 30.0f

static struct {
    tsr_vec3 ball, velocity, ring;
    float time_left;
    int score;
} game;

static const tsr_mesh *ground_mesh, *ball_mesh, *ring_mesh;

static float anywhere(void)
{
    return (HALF_FIELD - 1) * (float)(rand() % 201 - 100) / 100;
}

static void restart(void)
{
    game.ball = (tsr_vec3){0, 0.5f, 2};
    game.velocity = (tsr_vec3){0, 0, 0};
    game.ring = (tsr_vec3){2, 0.8f, -1};
    game.time_left = ROUND_SECONDS;
    game.score = 0;
}

static float held(int key, int other_key)
{
    return tsr_app_held(key) || tsr_app_held(other_key) ? 1 : 0;
}

static void roll(float *position, float *velocity, float push, float seconds)
{
    *velocity += (20 * push - 2 * *velocity) * seconds;
    *position += *velocity * seconds;
    if (*position * *position > HALF_FIELD * HALF_FIELD && *position * *velocity > 0)
        *velocity = -*velocity;
}

static void play(float seconds)
{
    float right = held(TSR_KEY_RIGHT, 'd') - held(TSR_KEY_LEFT, 'a');
    float nearer = held(TSR_KEY_DOWN, 's') - held(TSR_KEY_UP, 'w');
    roll(&game.ball.x, &game.velocity.x, right, seconds);
    roll(&game.ball.z, &game.velocity.z, nearer, seconds);

    if (tsr_vec3_length(tsr_vec3_sub(game.ball, game.ring)) < 1) {
        game.score++;
        game.ring.x = anywhere();
        game.ring.z = anywhere();
    }
    game.time_left -= seconds;
    if (game.time_left <= 0)
        printf("Score: %d\n", game.score);
}

static void draw(const tsr_app_frame *frame)
{
    tsr_material grass = {.base_color = &(tsr_color){0.3f, 0.5f, 0.25f, 1}};
    tsr_material rubber = {.base_color = &(tsr_color){0.9f, 0.2f, 0.15f, 1}};
    tsr_material gold = {.base_color = &(tsr_color){1, 0.8f, 0.2f, 1}};

    tsr_mat4 ball = tsr_mat4_translation(game.ball);
    tsr_mat4 upright = tsr_mat4_rotation((tsr_vec3){1, 0, 0}, TSR_PI / 2);
    tsr_mat4 spin = tsr_mat4_rotation((tsr_vec3){0, 1, 0}, 2 * (float)frame->time);
    tsr_mat4 ring =
        tsr_mat4_multiply(tsr_mat4_translation(game.ring), tsr_mat4_multiply(spin, upright));
    tsr_draw draws[] = {
        {.mesh = ground_mesh, .material = &grass},
        {.mesh = ball_mesh, .material = &rubber, .transforms = &ball},
        {.mesh = ring_mesh, .material = &gold, .transforms = &ring},
        tsr_sky_draw(),
    };

    tsr_vec3 eye = {0, 4.5f, 13};
    tsr_lighting lighting = tsr_daylight(eye);
    lighting.ground = (tsr_vec3){0.03f, 0.14f, 0.3f};
    tsr_mat4 view = tsr_mat4_look_at(eye, (tsr_vec3){0, 1.5f, 0}, (tsr_vec3){0, 1, 0});
    tsr_mat4 lens = tsr_mat4_perspective(tsr_radians(55), frame->aspect, 0.5f, 100);
    tsr_pass pass = {
        .color = frame->target,
        .view_projection = tsr_mat4_multiply(lens, view),
        .draws = draws,
        .draw_count = sizeof draws / sizeof draws[0],
        .shading = tsr_shading_pbr,
        .uniforms = &lighting,
    };
    tsr_app_render(&pass, 1);

    if (game.time_left > 0)
        tsr_draw_textf(&frame->target, 16, 16, 2, 0xff182848, "Score %d   Time %.0f", game.score,
                       game.time_left);
    else
        tsr_draw_textf(&frame->target, 16, 16, 2, 0xff182848, "Score %d   Space: again",
                       game.score);
}

int main(void)
{
    tsr_vec3 field = {2 * HALF_FIELD + 1, 0, 2 * HALF_FIELD + 1};
    ground_mesh = tsr_app_make_shape((tsr_shape){.kind = TSR_SHAPE_GRID, .size = field});
    ball_mesh = tsr_app_make_shape((tsr_shape){.kind = TSR_SHAPE_SPHERE, .radius = 0.5f});
    ring_mesh = tsr_app_make_shape(
        (tsr_shape){.kind = TSR_SHAPE_TORUS, .radius = 0.6f, .second_radius = 0.12f});

    restart();
    tsr_app_configure(TSR_APP_SCALES);
    for (const tsr_app_frame *frame; (frame = tsr_app_next());) {
        if (game.time_left > 0)
            play(frame->elapsed < 0.1f ? frame->elapsed : 0.1f);
        else if (tsr_app_pressed(' '))
            restart();
        draw(frame);
    }
    return 0;
}
