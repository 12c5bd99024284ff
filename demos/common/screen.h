/* The frame's way to the screen: the picture, enlarged if need be, then the HUD, then the copy. */
#ifndef DEMOS_SCREEN_H
#define DEMOS_SCREEN_H

#include <tessera/surface.h>

#define SCREEN_LARGEST_REDUCED_SCALE 70 /* Percent. Between this and 100 there is no scale. */

/* `reducible`: whether the picture will ever be drawn below full scale. */
size_t screen_memory(uint32_t width, uint32_t height, bool reducible);
void screen_init(uint32_t width, uint32_t height, bool reducible);

/* Writes a line straight to the screen, for the wait before the first frame. */
void screen_announce(const char *message);

/* Where to draw a picture at `scale` percent. */
tsr_surface screen_target(uint32_t scale);

/* The full-size surface in RAM, holding that picture. */
const tsr_surface *screen_enlarge(const tsr_surface *picture);

/* Copies the full-size surface to video memory, on all CPUs. */
void screen_present(void);

/* Calls `work` on all CPUs for runs of rows from `top` up to `bottom`, which cover the surface. */
typedef void screen_rows(const tsr_surface *surface, uint32_t top, uint32_t bottom);
void screen_for_rows(const tsr_surface *surface, screen_rows *work);

#endif
