/*
 * A demo is one file that defines `this_demo`. The frame loop, which is a `main` on
 * <tessera/app.h>, does the rest: camera, keys and HUD. Every hook runs on the boot CPU.
 *
 * The picture may depend on the options, `frame`, `time`, `camera` and `quality`, and on nothing
 * else: a frame can be drawn twice, or skipped. Whatever shows CPUs or timings belongs to the HUD.
 */
#ifndef DEMOS_DEMO_H
#define DEMOS_DEMO_H

#include <tessera/tessera.h>

#include "core/app/hud.h"
#include "core/app/state.h"
#include "core/fail.h"
#include "core/jobs.h"
#include "core/memory.h"
#include "demos/common/camera.h"

#define DEMO_BACKGROUND 0xff202830u

/* core/app/ describes these. */
typedef app_quality demo_quality;
typedef app_event demo_event;
typedef app_trace demo_trace;

typedef struct demo_state {
    scene_options options;    /* Live: keys change them, and so may the demo. */
    const char *command_line; /* That they were read from. */
    input_state input;        /* For the HUD. With frames=N it has nothing. */

    /* Whose options, keys and hooks serve this frame, and since when. Only `direct` changes them.
     */
    const struct demo *playing;
    uint32_t first_frame;

    /* For `setup` to fill in or raise. */
    const char *scene;      /* The name in reports and the HUD. At first the demo's. */
    camera_subject subject; /* What the camera looks at. */
    tsr_limits limits;      /* At first the screen's size, 1,024 draws and bin-memory. */

    /* The frame to draw. */
    uint32_t frame; /* In real time, the number that a run with frames=N would give this moment. */
    float time;     /* Seconds since `first_frame`. It stands still during a pause. */
    demo_quality quality;
    tsr_surface target; /* 0xAARRGGBB, in RAM. In `setup`: its largest size, and no pixels. */
    float aspect;
    camera camera;

    demo_trace trace;
} demo_state;

/* A key that does more than step through an option. A table ends with one that has no key. */
typedef struct demo_key {
    int key;
    const char *help;
    void (*press)(demo_state *state);
} demo_key;

typedef struct demo {
    const char *name;
    const char *hint;     /* What to look for, in at most 80 characters. */
    const char *defaults; /* Options that apply before the command line, such as "overlay=bins". */

    /*
     * The demo's own. `--help` lists the options, each with its `meaning`. These keys are free for
     * them: digits and e f g j k l p q x z [ ].
     */
    const option *options;
    const demo_key *keys;

    bool has_effects;   /* It obeys `shading` and `shadows`, which then take the keys l and k. */
    bool has_distance;  /* It obeys `quality.distance`, so the HUD says when that is cut. */
    bool keeps_events;  /* It reads the trace's events, whichever overlay is on. */
    bool fixed_quality; /* It never adapts. */

    /* Builds the scene, once, with memory_allocate. The CPUs run; the renderer is not there yet. */
    void (*setup)(demo_state *state);

    /* Draws every pixel of `target`, with demo_render. Its time is the frame's time. */
    void (*draw)(demo_state *state);

    /* The rest are optional. This one gives `subject.home` at `time`, in place of the orbit. */
    camera (*fly)(const demo_state *state);

    /*
     * For a demo that plays others. Before each frame it may set `playing`, whose hooks from `draw`
     * to `hud` are then called in place of its own. `caption` draws over that one's HUD.
     */
    void (*direct)(demo_state *state);
    void (*caption)(demo_state *state, hud *display);

    /* Before each frame, and outside its time: for checks and measurements. */
    void (*prepare)(demo_state *state);

    /* With the HUD on, after the frame is hashed: paints over `target`, then over the screen. */
    void (*paint)(demo_state *state);
    void (*hud)(demo_state *state, hud *display);

    /* Adds fields to the `result` report. */
    void (*report)(const demo_state *state, report *result);

    /* Runs before that report, and may call `fail`: a run ends with a result or an error. */
    void (*finish)(const demo_state *state);
} demo;

extern const demo this_demo;

/* Sets `camera` again, for a demo that has changed `subject` since the frame began. */
void demo_place_camera(demo_state *moved);

/* Undoes what the keys and the mouse have done to the camera. */
void demo_reset_camera(void);

/* A pass that clears and draws `target`, with the camera, `msaa`, and `shading` if it is unlit. */
tsr_pass demo_pass(const demo_state *state, const tsr_draw *draws, uint32_t draw_count);

/* Draws passes on all CPUs, and traces them. Their draws must last until the next frame. */
void demo_render(demo_state *state, const tsr_pass *passes, uint32_t pass_count);

/* The same, outside the trace and with any settings: for the HUD, checks and measurements. */
tsr_stats demo_render_aside(const tsr_pass *passes, uint32_t pass_count, tsr_settings settings);

/* Any CPU: adds work that the demo did with jobs of its own to the trace, as part of pass 0. */
void demo_record(const tsr_event *work);

/* The settings that the options ask for. */
tsr_settings demo_settings(const demo_state *state);

/* Fails, naming `what`, unless the status is TSR_OK. */
void demo_check(tsr_status status, const char *what);

#endif
