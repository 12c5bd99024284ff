/*
 * What binning needs to know of a cluster's triangles: which of them to keep, and where they lie.
 */
#ifndef GFX_BIN_SURVEY_H
#define GFX_BIN_SURVEY_H

#include "../geometry/geometry.h"

typedef struct triangle_survey {
    uint32_t count;
    triangle_set kept;    /* They face the right way, and their boxes hold a sample. */
    triangle_set unsafe;  /* They have to be clipped first. */
    triangle_set slanted; /* Their boxes cross rows and columns of tiles, so may hold empty ones. */
    box pixels;           /* Round all the kept triangles. */
    float area, box_area; /* Their sums, in pixels. */

    /* Each kept triangle's box, in pixels. */
    float left[TRIANGLE_SLOTS] TSR_ALIGNED;
    float top[TRIANGLE_SLOTS], right[TRIANGLE_SLOTS], bottom[TRIANGLE_SLOTS];

    /*
     * Each slanted triangle's three edge functions, as a, b and c. The tile whose first pixel is
     * (x, y) lies wholly outside an edge if a x + b y + c is negative.
     */
    float edges[3][3][TRIANGLE_SLOTS];
} triangle_survey;

void survey_triangles(triangle_survey *survey, const pass_plan *plan,
                      const screen_triangles *triangles) PER_SIMD(survey_triangles);

#endif
