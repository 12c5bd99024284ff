/* The HUD's frame time, frame rate and CPU loads, averaged so that they can be read. */
#ifndef CORE_APP_METERS_H
#define CORE_APP_METERS_H

#include "core/platform.h"

typedef struct meters {
    uint64_t frame_time;     /* Of the drawing. */
    float frames_per_second; /* On the screen. 0: not known yet. */
    uint8_t
        load[PLATFORM_MAX_CPUS]; /* The percentage of the frame time that a CPU spent in jobs. */
} meters;

/* Call these round each frame's drawing. `paused` frames are shown at once, and have no rate. */
void meters_start_frame(void);
const meters *meters_end_frame(bool paused);

#endif
