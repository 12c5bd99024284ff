/* The measurements. Each sends its figures as reports, which docs/performance.md describes. */
#ifndef ISO_BENCH_MEASURE_H
#define ISO_BENCH_MEASURE_H

#include "run.h"

/* Tessera beside llvmpipe, or alone. With `sweep`, in every instruction set that the CPU has. */
void measure_speed(scene subject, scene_options options, bool sweep, bool with_llvmpipe);

/* What more CPUs, more pixels, a small bin pool and multisampling do to a scene's time. */
void measure_scene_costs(scene subject, scene_options options);

/* The costs that have scenes of their own: clears, triangles, draws, materials and tiny frames. */
void measure_fixed_costs(scene_options options);

#endif
