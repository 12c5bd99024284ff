/*
 * Each pixel's position in its cell, as floats. The rasterizer and the shaders load these, which is
 * quicker than converting integers.
 */
#include "grid.h"

#include "../base/tables.h"

#define FOUR_FROM(n) (n), (n) + 1, (n) + 2, (n) + 3
#define FOUR_OF(n) (n), (n), (n), (n)
#define BLOCK_X(n)                                                                     \
    {                                                                                  \
        FOUR_FROM(4 * (n)), FOUR_FROM(4 * (n)), FOUR_FROM(4 * (n)), FOUR_FROM(4 * (n)) \
    }
#define BLOCK_Y(n)                                                                         \
    {                                                                                      \
        FOUR_OF(4 * (n)), FOUR_OF(4 * (n) + 1), FOUR_OF(4 * (n) + 2), FOUR_OF(4 * (n) + 3) \
    }

const float tsr_block_x[16][TSR_BLOCK_PIXELS] TSR_ALIGNED = {SIXTEEN(BLOCK_X)};
const float tsr_block_y[16][TSR_BLOCK_PIXELS] TSR_ALIGNED = {SIXTEEN(BLOCK_Y)};
