/*
 * AVX2 has no instruction that packs chosen lanes together. This table gives, for each choice of
 * lanes, the permutation that does it.
 */
#include <stdint.h>

#include "tables.h"

/* Lane n's number goes into the nibble after those of the selected lanes below it. */
#define BIT(bits, n) (((bits) >> (n)) & 1U)
#define PREPEND(bits, n, rest) ((rest) << 4 * BIT(bits, n) | (n)*BIT(bits, n))
#define UPPER_LANES(b) PREPEND(b, 4, PREPEND(b, 5, PREPEND(b, 6, PREPEND(b, 7, 0U))))
#define LANES(b) PREPEND(b, 0, PREPEND(b, 1, PREPEND(b, 2, PREPEND(b, 3, UPPER_LANES(b)))))
#define FOUR_SETS(b) LANES(b), LANES((b) + 1), LANES((b) + 2), LANES((b) + 3)
#define SIXTEEN_SETS(n) \
    FOUR_SETS(16 * (n)), FOUR_SETS(16 * (n) + 4), FOUR_SETS(16 * (n) + 8), FOUR_SETS(16 * (n) + 12)

const uint32_t tsr_selected_lanes[256] = {SIXTEEN(SIXTEEN_SETS)};
