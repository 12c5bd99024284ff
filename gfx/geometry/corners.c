/* The corner lists of triangles that a mesh does not list itself. */
#include "corners.h"

#include "../base/tables.h"

#define CORNERS(a, b, c) ((a) | (b) << 8 | (c) << 16)
#define PLAIN(n) CORNERS(3 * (n), 3 * (n) + 1, 3 * (n) + 2)
#define FAN(n) DOUBLE_CORNERS(CORNERS(0, (n) + 1, (n) + 2))

const uint32_t tsr_plain_corners[PLAIN_TRIANGLES] = {SIXTEEN(PLAIN)};
const uint32_t tsr_fan_corners[16] = {SIXTEEN(FAN)};
