/* The scene of both examples. */
#ifndef EXAMPLES_CUBE_H
#define EXAMPLES_CUBE_H

#include <tessera/tessera.h>

#define CUBE_CPUS 4

/* `pixels` are 0x??RRGGBB, at most 1920x1200. With `run_tasks` NULL, the caller draws alone. */
tsr_status draw_cube(void *pixels, uint32_t width, uint32_t height, size_t pitch, uint32_t tick,
                     tsr_run_tasks *run_tasks);

#endif
