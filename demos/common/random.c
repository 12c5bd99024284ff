#include "random.h"

#define GOLDEN_RATIO 0x9e3779b9u /* 2^32 / phi: odd, so a counter visits every value. */

uint32_t random_hash(uint32_t value)
{
    for (int round = 0; round < 3; round++)
        value = (value ^ value >> 15) * GOLDEN_RATIO;
    return value ^ value >> 16;
}

uint32_t random_bits(random_source *source)
{
    source->state += GOLDEN_RATIO;
    return random_hash(source->state);
}

uint32_t random_below(random_source *source, uint32_t limit)
{
    return (uint32_t)((uint64_t)random_bits(source) * limit >> 32);
}

static float to_fraction(uint32_t bits)
{
    return (float)(bits >> 8) * 0x1p-24f;
}

static float mix(float a, float b, float amount)
{
    return a + (b - a) * amount;
}

float random_between(random_source *source, float low, float high)
{
    return mix(low, high, to_fraction(random_bits(source)));
}

tsr_vec3 random_direction(random_source *source)
{
    float height = random_between(source, -1, 1);
    float angle = random_between(source, 0, 2 * TSR_PI);
    float radius = tsr_sqrt(1 - height * height);
    return (tsr_vec3){radius * tsr_sin(angle), height, radius * tsr_cos(angle)};
}

static float lattice(float x, float y, uint32_t period, uint32_t seed)
{
    float size = (float)period;
    uint32_t column = (uint32_t)(x - size * tsr_floor(x / size));
    uint32_t row = (uint32_t)(y - size * tsr_floor(y / size));
    return to_fraction(random_hash((seed + 1) * GOLDEN_RATIO + row * period + column));
}

static float ease(float t)
{
    return t * t * (3 - 2 * t);
}

float random_noise(float x, float y, uint32_t period, uint32_t seed)
{
    float left = tsr_floor(x);
    float top = tsr_floor(y);
    float across = ease(x - left);
    float above =
        mix(lattice(left, top, period, seed), lattice(left + 1, top, period, seed), across);
    float below =
        mix(lattice(left, top + 1, period, seed), lattice(left + 1, top + 1, period, seed), across);
    return mix(above, below, ease(y - top));
}
