/* The measurements. Each sends its figures as reports, which docs/performance.md describes. */
#ifndef ISO_BENCH_MEASURE_H
#define ISO_BENCH_MEASURE_H

#include "run.h"

/* Tessera beside llvmpipe, or alone. With `sweep`, in every instruction set that the CPU has. */
void measure_speed(scene subject, scene_options options, bool sweep, bool with_llvmpipe);

/*
 * What more CPUs, more pixels, a small bin pool and multisampling do to a scene's time. Here and
 * below, `only` is the name of the one cost to measure, or empty for all.
 */
void measure_scene_costs(scene subject, scene_options options, const char *only);

/* The costs that have scenes of their own, most of them ten times some work over that work. */
void measure_fixed_costs(scene_options options, const char *only);

#endif
