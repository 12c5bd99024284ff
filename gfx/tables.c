/* Constants that every instruction set shares. */
#include "front/cluster.h"

#define SIXTEEN(f)                                                                                 \
    f(0), f(1), f(2), f(3), f(4), f(5), f(6), f(7), f(8), f(9), f(10), f(11), f(12), f(13), f(14), \
        f(15)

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

#define CORNERS(a, b, c) ((a) | (b) << 8 | (c) << 16)
#define PLAIN(n) CORNERS(3 * (n), 3 * (n) + 1, 3 * (n) + 2)
#define LINE(n) \
    CORNERS(4 * (n), 4 * (n) + 1, 4 * (n) + 2), CORNERS(4 * (n) + 2, 4 * (n) + 1, 4 * (n) + 3)
#define FAN(n) CORNERS(0, (n) + 1, (n) + 2)

const uint32_t tsr_plain_corners[PLAIN_TRIANGLES] = {SIXTEEN(PLAIN)};
const uint32_t tsr_line_corners[2 * PLAIN_LINES] = {SIXTEEN(LINE)};
const uint32_t tsr_fan_corners[16] = {SIXTEEN(FAN)};

/* Lane n's number goes into the nibble after those of the selected lanes below it. */
#define BIT(bits, n) (((bits) >> (n)) & 1U)
#define PREPEND(bits, n, rest) ((rest) << 4 * BIT(bits, n) | (n)*BIT(bits, n))
#define UPPER_LANES(b) PREPEND(b, 4, PREPEND(b, 5, PREPEND(b, 6, PREPEND(b, 7, 0U))))
#define LANES(b) PREPEND(b, 0, PREPEND(b, 1, PREPEND(b, 2, PREPEND(b, 3, UPPER_LANES(b)))))
#define FOUR_SETS(b) LANES(b), LANES((b) + 1), LANES((b) + 2), LANES((b) + 3)
#define SIXTEEN_SETS(n) \
    FOUR_SETS(16 * (n)), FOUR_SETS(16 * (n) + 4), FOUR_SETS(16 * (n) + 8), FOUR_SETS(16 * (n) + 12)

const uint32_t tsr_selected_lanes[256] = {SIXTEEN(SIXTEEN_SETS)};
