/* Calls to the frame's optional clock and trace functions. */
#ifndef GFX_PASS_TRACE_H
#define GFX_PASS_TRACE_H

#include "plan.h"

static inline uint64_t read_clock(const tsr_frame *frame)
{
    return frame->clock ? frame->clock(frame->context) : 0;
}

/* Reports a finished piece of work, and the pixels that it drew. */
static inline void trace(const pass_plan *plan, tsr_event event, box pixels)
{
    if (!plan->frame->trace)
        return;
    event.pass = plan->index;
    event.area = (tsr_rect){pixels.left, pixels.top, box_width(pixels), box_height(pixels)};
    plan->frame->trace(plan->frame->context, &event);
}

#endif
