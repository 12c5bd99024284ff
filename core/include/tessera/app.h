/*
 * All that lies between a program and the machine, which is the same in a window and on bare metal.
 *
 *     int main(void)
 *     {
 *         for (const tsr_app_frame *frame; (frame = tsr_app_next());) {
 *             ... fill frame->target ...
 *         }
 *     }
 *
 * The rest is the C library: stdio, malloc and free, maths, strings and time. Jobs may use that
 * too. Of the functions here, jobs may call only those under "Work".
 */
#ifndef TESSERA_APP_H
#define TESSERA_APP_H

#include <tessera/input.h>
#include <tessera/tessera.h>
#if __STDC_HOSTED__
#include <tessera/textf.h>
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Frames ---- */

typedef struct tsr_app_frame {
    /* 0xAARRGGBB words. It holds the last frame, unless its size has changed. */
    tsr_surface target;

    float aspect;    /* The screen's width over its height. */
    uint32_t number; /* From 0. */

    /* Seconds since the first frame, and since the last. With frames=N they go by sixtieths. */
    double time;
    float elapsed;

    /* What has happened since the last frame, in order. With frames=N, nothing does. */
    const tsr_input *inputs;
    uint32_t input_count;
    float pointer_x, pointer_y; /* In the target's pixels. At first it is in the middle. */

    tsr_rect place; /* Where the last frame lies on the screen. */

    bool slow; /* Only with TSR_APP_SCALES: leave out costly effects, as scaling is not enough. */
} tsr_app_frame;

/*
 * Shows the frame just drawn and returns the next, or NULL when the run is over: after the last of
 * frames=N, Esc, or the window's closing. It waits as need be for at most 60 frames a second.
 */
const tsr_app_frame *tsr_app_next(void);

/* Whether a key or button is down, and whether it went down since the last frame. */
bool tsr_app_held(int key);
bool tsr_app_pressed(int key);

/* Draws passes on all CPUs. A mistake in them ends the program, with a message that names it. */
tsr_stats tsr_app_render(const tsr_pass *passes, uint32_t pass_count);

/* tsr_pose_update, on all CPUs. */
void tsr_app_update_pose(tsr_pose *pose);

enum {
    TSR_APP_SCALES = 1,       /* A slow machine may get a smaller target, which is then enlarged. */
    TSR_APP_TAKES_ESCAPE = 2, /* Esc is a key like any other. */
    TSR_APP_HIDES_POINTER = 4,
};

/* Call it before the first frame, with any of those. */
void tsr_app_configure(uint32_t flags);

/* A program may define this, for its reports and the HUD. */
extern const char tsr_app_name[];

/* Ends the program with an `error` report. */
__attribute__((noreturn)) void tsr_app_fail(const char *message);

/* ---- For a library that has a renderer and a picture of its own, as OpenGL has ---- */

typedef struct tsr_app_run {
    uint32_t width, height; /* Of the screen, or of the `size` option if there is none. */
    bool fill;              /* The user wants the picture to be that size. */
    uint32_t frames;        /* 0: endless, in real time. */

    /* For a tsr_frame. */
    tsr_settings settings;
    tsr_run_tasks *run_tasks;
} tsr_app_run;

/* What the options and the machine come to. It is known before the first frame. */
tsr_app_run tsr_app_describe(void);

/*
 * From this frame on, these 0xAARRGGBB pixels are the picture, in the target's place. They must
 * last until the next call. A screen shows them in its middle, shrunk if they do not fit.
 */
void tsr_app_show(const tsr_surface *picture);

/* Adds what such a renderer has drawn to this frame's totals. */
void tsr_app_count(const tsr_stats *stats);

/* ---- Things to draw. Each ends the program if it fails, and gives memory for free(). ---- */

/* An asset, by the name that --asset gave it. */
tsr_model *tsr_app_load_model(const char *name);
tsr_texture *tsr_app_load_texture(const char *name);

tsr_pose *tsr_app_make_pose(const tsr_model *model);
tsr_mesh *tsr_app_make_shape(tsr_shape shape);

/* A copy of an image, with its mipmaps. */
tsr_texture *tsr_app_make_texture(const tsr_surface *image);

/* ---- Work ---- */

/* Real seconds since the program began. */
double tsr_app_clock(void);

uint32_t tsr_app_cpus(void);

/* Calls task(argument, i) once for each i below `count`, on any CPUs, and waits for them all. */
void tsr_app_parallel_for(tsr_task *task, void *argument, uint32_t count);

/* Jobs to wait for together. Start it zeroed. It and their arguments must outlive the wait. */
typedef struct tsr_app_jobs {
    uint64_t internal[3];
} tsr_app_jobs;

/* Queues job(argument, number of the CPU). It may go on over many frames, and none waits for it. */
void tsr_app_submit(tsr_app_jobs *group, tsr_task *job, void *argument);

/* Returns when the group's jobs are done, and meanwhile runs those that no other CPU has taken. */
void tsr_app_wait(tsr_app_jobs *group);

#ifdef __cplusplus
}
#endif

#endif
