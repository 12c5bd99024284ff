/* The frame's way to the screen: the picture, enlarged if need be, then the HUD, then the copy. */
#ifndef CORE_APP_OUTPUT_H
#define CORE_APP_OUTPUT_H

#include "core/input.h"

#define OUTPUT_LARGEST_REDUCED_SCALE 85 /* Percent. Between this and 100 there is no scale. */

/*
 * The largest scale, in percent, at which a picture will be drawn apart from the screen's own
 * surface: 0 if none will, and 100 to keep the HUD off a picture that must last from frame to
 * frame.
 */
size_t output_memory(uint32_t width, uint32_t height, uint32_t scale_apart);
void output_init(uint32_t width, uint32_t height, uint32_t scale_apart);

/* Writes a line straight to the screen, for the wait before the first frame. */
void output_announce(const char *message);

/* Where to draw a picture at `scale` percent. */
tsr_surface output_target(uint32_t scale);

/* The full-size surface in RAM, holding that picture. */
const tsr_surface *output_enlarge(const tsr_surface *picture);

/* Where a picture of any size lies when it is centred, and shrunk if it does not fit. */
tsr_rect output_place_of(const tsr_surface *picture);

/* The full-size surface in RAM, holding such a picture there, on black. */
const tsr_surface *output_centre(const tsr_surface *picture);

/* Copies a full-size surface to video memory, on all CPUs, with a pointer unless that is NULL. */
void output_present(const tsr_surface *surface, const input_state *pointer);

/* Calls `work` on all CPUs for runs of rows from `top` up to `bottom`, which cover the surface. */
typedef void output_rows(const tsr_surface *surface, uint32_t top, uint32_t bottom);
void output_for_rows(const tsr_surface *surface, output_rows *work);

#endif
