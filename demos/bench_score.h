/* The score: frames a second on one workload, which no option and no video mode changes. */
#ifndef DEMOS_BENCH_SCORE_H
#define DEMOS_BENCH_SCORE_H

#include "demos/common/demo.h"

#define SCORE_WIDTH 1280
#define SCORE_HEIGHT 720

/* Starts afresh. `surface` has that size. It gives up on steadiness after `time_limit`. */
void score_start(tsr_surface surface, tsr_settings settings, uint64_t time_limit);

/* Times one more batch, and after the last sends the `score` report. False: it was done already. */
bool score_continue(void);

/* Fails if a picture was not the one that this version draws. */
void score_check(void);

/* Three lines of text. */
#define SCORE_ROWS 3
void score_draw(const hud *display, int32_t x, int32_t y);

#endif
