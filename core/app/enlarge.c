/*
 * A row of the small picture is first widened, once, and each large row is then a mix of two of
 * those. That goes a strip of columns at a time, so that it all stays in the nearest cache.
 * Every x86-64 CPU has 128-bit vectors, and wider ones would only wait for memory.
 */
#include "core/app/enlarge.h"

#include "core/base.h"

#define STRIP 512 /* Pixels. */
#define QUADS (STRIP / 4)

typedef uint32_t pixels __attribute__((vector_size(16), aligned(4), may_alias));
typedef uint16_t channels __attribute__((vector_size(16))); /* Two of each pixel's, widened. */

/* Four pixels, with room above each channel for its product with a weight. */
typedef struct quad {
    channels even, odd;
} quad;

static quad spread(pixels colors)
{
    return (quad){(channels)colors & 0xff, (channels)colors >> 8};
}

/* `share` of `b`, in 256ths. The differences wrap round, and the sums come out right all the same.
 */
static channels mix(channels a, channels b, channels share)
{
    return (channels)((a << 8) + (b - a) * share + 128) >> 8;
}

/* Where a large pixel's centre lies among the small ones' centres, in 256ths of a pixel. */
static uint32_t source_of(uint32_t position, uint32_t large, uint32_t small)
{
    int64_t place = (int64_t)(2 * position + 1) * small * 128 / large - 128;
    return (uint32_t)CLAMP(place, 0, 256 * ((int64_t)small - 1));
}

typedef struct strip {
    uint32_t quads;
    uint16_t left[STRIP], right[STRIP]; /* The two small pixels of each large one. */
    channels shares[QUADS];
} strip;

static void plan_strip(strip *plan, uint32_t first, uint32_t large, uint32_t small)
{
    plan->quads = (MIN(large - first, STRIP) + 3) / 4;
    uint64_t step = ((uint64_t)small << 32) / large;
    int64_t place = (int64_t)(first * step + step / 2) - (INT64_C(1) << 31);
    for (uint32_t i = 0; i < 4 * plan->quads; i++, place += (int64_t)step) {
        uint32_t source = (uint32_t)CLAMP(place >> 24, 0, 256 * ((int64_t)small - 1));
        plan->left[i] = source / 256;
        plan->right[i] = (source + 255) / 256;
        plan->shares[i / 4][i % 4 * 2] = plan->shares[i / 4][i % 4 * 2 + 1] = source % 256;
    }
}

static quad gather(const uint32_t *row, const uint16_t *at)
{
    return spread((pixels){row[at[0]], row[at[1]], row[at[2]], row[at[3]]});
}

static void widen(quad *wide, const uint32_t *row, const strip *plan)
{
    for (uint32_t i = 0; i < plan->quads; i++) {
        quad a = gather(row, &plan->left[4 * i]), b = gather(row, &plan->right[4 * i]);
        wide[i] = (quad){mix(a.even, b.even, plan->shares[i]), mix(a.odd, b.odd, plan->shares[i])};
    }
}

static void mix_rows(pixels *out, const quad *above, const quad *below, uint16_t share,
                     uint32_t quads)
{
    channels shares = (channels){0} + share;
    for (uint32_t i = 0; i < quads; i++)
        out[i] = (pixels)(mix(above[i].even, below[i].even, shares) |
                          mix(above[i].odd, below[i].odd, shares) << 8);
}

void enlarge_rows(const tsr_surface *large, const tsr_surface *small, uint32_t top, uint32_t bottom)
{
    strip plan = {0};
    quad wide[2][QUADS] = {0}; /* An even row of the small picture, and an odd one. */
    for (uint32_t x = 0; x < large->width; x += STRIP) {
        plan_strip(&plan, x, large->width, small->width);
        uint32_t next_row = 0;
        for (uint32_t y = top; y < bottom; y++) {
            uint32_t source = source_of(y, large->height, small->height);
            uint32_t above = source / 256, below = (source + 255) / 256;
            for (next_row = MAX(next_row, above); next_row <= below; next_row++)
                widen(wide[next_row % 2], tsr_surface_at(small, 0, next_row), &plan);
            mix_rows(tsr_surface_at(large, x, y), wide[above % 2], wide[below % 2], source % 256,
                     plan.quads);
        }
    }
}
