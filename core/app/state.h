/* What the parts of <tessera/app.h> share, and what a client such as the demos' loop adds to it. */
#ifndef CORE_APP_STATE_H
#define CORE_APP_STATE_H

#include <tessera/app.h>

#include "core/app/adapt.h"
#include "core/app/meters.h"
#include "core/input.h"
#include "core/report.h"
#include "core/scene_options.h"

/* For a program that has options and a HUD of its own. All of it is optional. */
typedef struct app_client {
    const char *defaults; /* Options that apply before the command line. */
    const option *options;
    bool has_effects; /* It obeys `shading` and `shadows`. */

    /* Before `main`, once the CPUs run. It may raise `app.limits`, which are then set aside. */
    void (*setup)(void);

    /* After a frame is hashed, these draw over the picture and then over the screen. */
    void (*paint)(void);
    void (*decorate)(const tsr_surface *screen, const meters *readings);

    void (*finish)(void); /* After the last of frames=N. It may call `fail`. */
    void (*report)(report *result);
} app_client;

/* Such a program defines this, to fill one in before the options are read. */
extern void (*const app_describe_client)(app_client *client);

typedef struct app_event {
    tsr_event work;
    uint32_t cpu;
} app_event;

/* What was rendered in the latest frame. */
typedef struct app_trace {
    tsr_stats stats;
    uint64_t start, end; /* Of the drawing, in nanoseconds, as the events' times are. */

    tsr_pass main_pass;  /* Of those that drew to the target, the one with most triangles... */
    uint32_t main_index; /* ...its `pass` in the events... */
    uint64_t triangles;  /* ...and its triangles. */

    const app_event *events; /* In the order they ended. Kept only if something will show them. */
    uint32_t event_count;
} app_trace;

typedef struct app_state {
    app_client client;
    const char *command_line;
    scene_options options;
    uint32_t flags; /* From tsr_app_configure. */
    uint32_t width, height;
    uint64_t started;

    /* A client may change these. */
    const char *scene; /* The name in reports and the HUD. */
    tsr_limits limits;
    tsr_settings settings;
    bool keeps_events;
    bool holds_quality; /* It does not adapt for now. */
    bool paused;        /* Its frames have no rate... */
    bool dormant;       /* ...and the next is not wanted until there is input. */

    tsr_app_frame frame;
    tsr_surface own_picture; /* From tsr_app_show. Until then it has no pixels. */
    uint32_t frames_begun;
    uint32_t tick; /* Sixtieths of a second, at the start of this frame. */
    adapter adaptation;
    app_quality quality;
    input_state input;
    app_trace trace;
} app_state;

extern app_state app;

/* The settings that some options ask for, at a quality. */
tsr_settings app_settings(const scene_options *options, const app_quality *quality);

/* The instruction set that `app.settings` comes to on this machine. */
const char *app_simd_name(void);

#endif
