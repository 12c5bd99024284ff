/* The renderer, and the trace of what it does. */
#ifndef CORE_APP_RENDER_H
#define CORE_APP_RENDER_H

#include "core/app/state.h"

/* For a client: the memory that `app.limits` take, and setting it aside now. */
size_t render_memory(void);
void render_reserve(void);

/* These go round a frame's drawing. Starting again forgets what has been done so far. */
void render_start_trace(void);
void render_end_trace(void);

/* As tsr_app_render, but outside the trace and with any settings. */
tsr_stats render_aside(const tsr_pass *passes, uint32_t pass_count, tsr_settings settings);

/* Any CPU: adds work that was done with other jobs to the trace, as part of pass 0. */
void render_record(const tsr_event *work);

/* Fails, naming `what`, unless the status is TSR_OK. */
void render_check(tsr_status status, const char *what);

#endif
