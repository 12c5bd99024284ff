/* One way for Tessera to draw one scene, with a renderer and a surface of its own. */
#ifndef ISO_BENCH_RUN_H
#define ISO_BENCH_RUN_H

#include <tessera/effects.h>

#include "scene.h"
#include "turns.h"

#define BACKGROUND 0xff202830u

typedef struct run {
    scene scene;
    scene_options options;
    tsr_surface surface;
    tsr_depth_surface shadow_depth; /* All zero without shadows. */
    tsr_renderer *renderer;
    size_t renderer_size;
} run;

/* All that describes one frame. It points into itself, so it must not be copied. */
typedef struct run_frame {
    tsr_shadow_map shadow_map;
    tsr_lighting lighting;
    tsr_pass passes[2];
    uint32_t pass_count;
} run_frame;

/* `options.cpus` is the exact number to use. */
run *run_create(scene subject, scene_options options);

/* Describes a frame as the model viewer would, and returns the pass that draws its picture. */
const tsr_pass *run_describe(const run *way, uint32_t number, run_frame *frame);

void run_draw(const run *way, uint32_t frame);
rival run_as_rival(run *way);

/* Draws a few frames with the renderer's clocks on, and returns the median one's figures. */
tsr_stats run_profile(const run *way);

static inline uint64_t run_frame_time(const tsr_stats *stats)
{
    return stats->geometry_time + stats->tile_time + stats->serial_time;
}

#endif
