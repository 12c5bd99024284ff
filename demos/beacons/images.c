#include "images.h"

#include <math.h>

#include "vectors.h"

#define LARGEST 256
#define STONES 5 /* Along each side of the paving. */

/* Gives a texel for x and y from -1 to 1. */
typedef uint32_t painter(float x, float y);

static uint32_t level_of(float share)
{
    return (uint32_t)(255 * fminf(fmaxf(share, 0), 1));
}

static uint32_t white(float alpha)
{
    return level_of(alpha) << 24 | 0xffffff;
}

static uint32_t glow(float x, float y)
{
    float inside = fmaxf(1 - tsr_sqrt(x * x + y * y), 0);
    return white(1.6f * inside * inside);
}

static uint32_t ring(float x, float y)
{
    float radius = tsr_sqrt(x * x + y * y);
    return white(
        fmaxf(1 - 40 * fabsf(radius - 0.95f), radius < 0.95f ? 0.3f * (radius - 0.5f) : 0));
}

static uint32_t heart(float x, float y)
{
    float raised = 0.15f - 1.15f * y - 0.62f * tsr_sqrt(fabsf(x)) + 0.1f;
    return white(12 * (0.85f - tsr_sqrt(x * x + raised * raised)));
}

static uint32_t seed_of(int column, int row, int period)
{
    uint32_t seed = (uint32_t)((column + period) % period * 7919 + (row + period) % period + 1);
    seed *= 0x9e3779b9u;
    return (seed ^ seed >> 15) * 0x85ebca6bu;
}

/* Each stone is the area nearest to one point. A joint lies where two are about as near. */
static uint32_t paving(float x, float y)
{
    float u = (x + 1) * STONES / 2, v = (y + 1) * STONES / 2;
    float nearest = 9, second = 9, shade = 0;
    for (int row = (int)v - 1; row <= (int)v + 1; row++) {
        for (int column = (int)u - 1; column <= (int)u + 1; column++) {
            uint32_t seed = seed_of(column, row, STONES);
            float dx = (float)column + 0.5f + 0.36f * chance(&seed) - u;
            float dy = (float)row + 0.5f + 0.36f * chance(&seed) - v;
            float distance = tsr_sqrt(dx * dx + dy * dy);
            second = fminf(second, fmaxf(distance, nearest));
            shade = distance < nearest ? chance(&seed) : shade;
            nearest = fminf(nearest, distance);
        }
    }
    uint32_t grain = seed_of((int)((x + 1) * LARGEST), (int)((y + 1) * LARGEST), 4 * LARGEST);
    float stone = 0.58f + 0.09f * shade + 0.035f * chance(&grain);
    float grey = stone * fminf(0.35f + 7 * (second - nearest), 1);
    return 0xff000000 | level_of(grey) << 16 | level_of(grey) << 8 | level_of(0.96f * grey);
}

static const tsr_texture *paint(painter *texel, uint32_t size)
{
    static uint32_t texels[LARGEST * LARGEST];
    float step = 2 / (float)size;
    for (uint32_t y = 0; y < size; y++)
        for (uint32_t x = 0; x < size; x++)
            texels[y * size + x] =
                texel(((float)x + 0.5f) * step - 1, ((float)y + 0.5f) * step - 1);
    return tsr_app_make_texture(&(tsr_surface){.pixels = texels, .width = size, .height = size});
}

images images_paint(void)
{
    return (images){paint(paving, LARGEST), paint(glow, 64), paint(ring, 128), paint(heart, 64)};
}
