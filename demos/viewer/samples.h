/* Points spread over a model, in world space. */
#ifndef DEMOS_VIEWER_SAMPLES_H
#define DEMOS_VIEWER_SAMPLES_H

#include <tessera/render.h>

/* Calls `visit` with every vertex of the draws, or with about `most` if they have more. */
void samples_visit(const tsr_draw *draws, uint32_t draw_count, uint32_t most,
                   void (*visit)(tsr_vec3 point, void *argument), void *argument);

/* The centre of the triangle a `share` of the way through the draws, which have meshlets. */
tsr_vec3 samples_triangle(const tsr_draw *draws, uint32_t draw_count, double share);

uint64_t samples_instance_count(const tsr_draw *draws, uint32_t draw_count);

#endif
