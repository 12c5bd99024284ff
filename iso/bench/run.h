/* One way for Tessera to draw one scene, with a renderer and a surface of its own. */
#ifndef ISO_BENCH_RUN_H
#define ISO_BENCH_RUN_H

#include "scenes.h"
#include "turns.h"

#define BACKGROUND 0xff202830u

typedef struct run {
    scene scene;
    scene_options options;
    tsr_surface surface;
    tsr_renderer *renderer;
    size_t renderer_size;
} run;

/* `options.cpus` is the exact number to use. */
run *run_create(scene subject, scene_options options);

/* The pass that draws a frame, with the camera where the options and the orbit put it. */
tsr_pass run_pass(const run *way, uint32_t frame);

void run_draw(const run *way, uint32_t frame);
rival run_as_rival(run *way);

/* Draws a few frames with the renderer's clocks on, and returns the median one's figures. */
tsr_stats run_profile(const run *way);

static inline uint64_t run_frame_time(const tsr_stats *stats)
{
    return stats->geometry_time + stats->tile_time + stats->serial_time;
}

#endif
