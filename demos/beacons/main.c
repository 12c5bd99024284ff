/*
 * Beacons: a small game that uses nothing but the public headers and the C library. A copy of this
 * folder runs anywhere, with `tessera run FOLDER`.
 */
#include <stdio.h>

#include "pilots.h"
#include "props.h"
#include "scene.h"
#include "signs.h"

#define TITLE_SEED 0x6d2b79f5
#define TITLE_HEAD_START (17 * STEPS_PER_SECOND) /* So that its first frame has some action. */
#define MOST_STEPS_AT_ONCE 15                    /* A slower machine plays in slow motion. */
#define END_SECONDS 1.5f                         /* Before a click counts again. */

const char tsr_app_name[] = "beacons";

static world game;
static viewpoint camera;
static bool at_title;
static int best_score;

static viewpoint ideal_camera(void)
{
    tsr_vec3 here = game.player.position;
    if (at_title || game.outcome != PLAYING) {
        tsr_vec3 around = on_circle(0.03f * tsr_sin(game.time / 5) + 0.05f, 12, 3.6f);
        return (viewpoint){tsr_vec3_add(here, around), advance(here, UP, 1.3f)};
    }
    return (viewpoint){tsr_vec3_add(here, (tsr_vec3){0, 11, 11}), here};
}

static void step(command wish)
{
    outcome before = game.outcome;
    world_step(&game, at_title ? pilot_by_itself(&game) : wish);
    if (!at_title && game.outcome != before) {
        printf("%s, with a score of %d\n", game.outcome == WON ? "Won" : "Lost", game.score);
        best_score = game.score > best_score ? game.score : best_score;
    }

    viewpoint ideal = ideal_camera();
    camera.eye = advance(camera.eye, tsr_vec3_sub(ideal.eye, camera.eye), 0.06f);
    camera.target = advance(camera.target, tsr_vec3_sub(ideal.target, camera.target), 0.06f);
}

static void show_title(void)
{
    at_title = true;
    world_start(&game, TITLE_SEED);
    for (int i = 0; i < TITLE_HEAD_START; i++)
        step((command){0});
}

static void change_screens(const tsr_app_frame *frame)
{
    bool go = tsr_app_pressed(' ') || tsr_app_pressed('\n') || tsr_app_pressed(TSR_BUTTON_LEFT);
    bool over = game.outcome != PLAYING && game.time > game.end_time + END_SECONDS;
    if (at_title && go) {
        at_title = false;
        world_start(&game, TITLE_SEED * (frame->number + 1));
    } else if (over && (at_title || go)) {
        show_title();
    }
}

int main(void)
{
    images art = images_paint();
    props_make(&art);
    show_title();
    tsr_app_configure(TSR_APP_SCALES);

    long steps_done = 0;
    for (const tsr_app_frame *frame; (frame = tsr_app_next());) {
        change_screens(frame);
        tsr_pass view = scene_view(frame, camera);
        command wish = pilot_by_hand(&game, frame, &view);
        long steps_due = (long)(frame->time * STEPS_PER_SECOND + 0.25);
        for (long i = 0; i < steps_due - steps_done && i < MOST_STEPS_AT_ONCE; i++)
            step(wish);
        steps_done = steps_due;

        scene_draw(frame, &game, camera);
        if (at_title)
            signs_title(&frame->target, best_score);
        else
            signs_status(&frame->target, &game, &art);
    }
    return 0;
}
