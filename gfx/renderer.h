/* A renderer is this, followed by the arrays that it points to, all in the caller's block. */
#ifndef GFX_RENDERER_H
#define GFX_RENDERER_H

#include "tiles/tasks.h"

/* A larger pool is not used, so that a bin's load stays below BIN_OVERFLOWED. */
#define MOST_BIN_BYTES ((size_t)256 << 20)

/* An immediate-mode walk reads a covered sample's depth, then writes it and the colour. */
#define IMMEDIATE_SAMPLE_BYTES 12

struct tsr_renderer {
    tsr_limits limits;  /* With the defaults filled in. */
    tsr_simd best_simd; /* Asked once, because CPUID is slow under a hypervisor. */
    atomic_bool busy;
    pass_plan plan;
    pass_work work;
};

/* reference.c. `scratch` is a task's slot. */
void tsr_draw_reference(const pass_plan *plan, void *scratch, tsr_stats *stats);

#endif
