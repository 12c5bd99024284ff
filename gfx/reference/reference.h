/*
 * The plain renderer that defines the picture. In: a pass's plan. Out: its pixels, in the targets.
 */
#ifndef GFX_REFERENCE_REFERENCE_H
#define GFX_REFERENCE_REFERENCE_H

#include "../pass/plan.h"

size_t tsr_reference_size(void);

/* `memory` has that size, and is 64-byte aligned. */
void tsr_draw_reference(const pass_plan *plan, void *memory, tsr_stats *stats);

#endif
