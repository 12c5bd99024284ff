/* Simple figures, placed in pixels: x rightward, y downward, and z the depth from 0 to 1. */
#ifndef TESTS_GFX_FIGURES_H
#define TESTS_GFX_FIGURES_H

#include "support.h"

#define BLACK 0xff000000
#define WHITE 0xffffffff
#define RED 0xffff0000
#define GREEN 0xff00ff00
#define BLUE 0xff0000ff

/* Clears to black. Positions are exact when the sizes are powers of two. */
tsr_pass pixel_pass(uint32_t width, uint32_t height, const tsr_draw *draws, uint32_t count);

/* draw_every_way, on a square target. */
picture draw_figures(uint32_t size, const tsr_draw *draws, uint32_t count);

tsr_mesh *mesh_of(const tsr_vec3 *corners, uint32_t count);
tsr_mesh *triangle(tsr_vec3 a, tsr_vec3 b, tsr_vec3 c);

/* It faces the front, and its uvs run from 0 to 1. */
tsr_mesh *rectangle(float left, float top, float right, float bottom, float depth);

tsr_mesh *packed(const tsr_mesh *plain);

/* Double-sided. */
tsr_material *paint(uint32_t color, tsr_alpha_mode mode);

static inline tsr_draw painted(const tsr_mesh *mesh, uint32_t color)
{
    return (tsr_draw){.mesh = mesh, .material = paint(color, TSR_ALPHA_OPAQUE)};
}

/* Opaque triangles of many colours and depths, each within `reach` pixels of a random point. */
tsr_mesh *scattered_triangles(uint32_t count, float width, float height, float reach);

/* Channel 0 is blue and 3 is alpha. */
static inline double channel_of(uint32_t color, uint32_t channel)
{
    return (color >> (8 * channel)) & 0xff;
}

/* Every pixel inside the rectangle has one colour, and every other pixel the other. */
void assert_rectangle(const picture *p, tsr_rect rect, uint32_t inside, uint32_t outside);

#endif
