/* The round of frames behind tsr_app_next. */
#ifndef CORE_APP_FRAMES_H
#define CORE_APP_FRAMES_H

#include <tessera/surface.h>

#include "core/app/results.h"

extern results frames_totals;

/* The memory that the frames' surfaces take, and setting it aside. The first frame does if need be.
 */
size_t frames_memory(void);
void frames_reserve(void);

/* For a client, before it draws: takes up the quality that adapting has come to, or full if it
 * holds. */
void frames_choose_target(void);

/* Shows a frame that was begun, as the last. Returns what is on the screen, or NULL. */
const tsr_surface *frames_finish(void);

/* Whether the user has asked to leave, or a program that takes Esc has just been given it. */
bool frames_were_quit(void);

#endif
