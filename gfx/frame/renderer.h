/*
 * A renderer is this struct, followed by the arrays that it points to, all in the caller's block.
 */
#ifndef GFX_FRAME_RENDERER_H
#define GFX_FRAME_RENDERER_H

#include "areas.h"
#include "tasks.h"

struct tsr_renderer {
    tsr_limits limits;  /* With the defaults filled in. */
    tsr_simd best_simd; /* Asked once, because CPUID is slow under a hypervisor. */
    atomic_bool busy;
    pass_plan plan;
    pass_work work;
    area_list foreseen_areas; /* From a sample of the clusters. */
    area_list areas;          /* From all of them, when the pool has filled. */
    void *reference_memory;   /* It overlaps the stages', which keep nothing between passes. */
};

#endif
