/* Drawing a demo's frame. demo.h has the part that demos call. */
#ifndef DEMOS_FRAME_H
#define DEMOS_FRAME_H

#include "demos/common/demo.h"

/* Calls the demo's draw hook. */
void frame_draw(demo_state *state);

/* Fills in the state's trace, once the frame has ended. */
void frame_take_trace(demo_state *state);

/* Whether an event put pixels in the picture. */
bool frame_event_is_area(const demo_trace *trace, const demo_event *event);

#endif
