/*
 * Builds upward from a level outline: a wall is a rise, a ledge an inset, a pitched roof both.
 * A paint is 0xRRGGBB, with WINDOWS(width, height) if the faces have any.
 */
#ifndef DEMOS_CITY_MASON_H
#define DEMOS_CITY_MASON_H

#include "demos/city/city.h"

#define STOREY 3.6f

typedef struct outline {
    tsr_vec3 centre;
    float half_x, half_z;
    float chamfer;  /* Of a rectangle: the share of its shorter half that each corner loses. */
    uint32_t sides; /* If not 0, it is an ellipse of this many, at most 24. */
    float turns;
} outline;

typedef struct mason {
    shape_builder *builder;
    outline at;
    float bay; /* From one window to the next. 0: three metres. */
} mason;

/* Joins the outline to another with as many corners, and moves there. */
void mason_loft(mason *work, outline next, uint32_t paint);
void mason_rise(mason *work, float height, float inset, uint32_t paint);
void mason_cap(mason *work, uint32_t paint);

/* A closed prism that stands on `base`. */
void mason_prism(shape_builder *builder, outline base, float height, uint32_t paint);

/* A square bar with open ends. */
void mason_beam(shape_builder *builder, tsr_vec3 from, tsr_vec3 to, float thickness,
                uint32_t paint);

static inline outline rectangle(float x, float y, float z, float half_x, float half_z)
{
    return (outline){.centre = {x, y, z}, .half_x = half_x, .half_z = half_z};
}

static inline outline circle(float x, float y, float z, float radius, uint32_t sides)
{
    return (outline){.centre = {x, y, z}, .half_x = radius, .half_z = radius, .sides = sides};
}

#endif
