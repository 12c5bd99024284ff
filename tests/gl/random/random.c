#include "random.h"

uint64_t generator;

uint32_t below(uint32_t limit)
{
    generator = generator * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((generator >> 32) * limit >> 32);
}

float between(float low, float high)
{
    return low + (high - low) * (float)below(1 << 16) / (1 << 16);
}

bool one_in(uint32_t odds)
{
    return below(odds) == 0;
}

const float *floats_between(float low, float high)
{
    static float values[4];
    for (int i = 0; i < 4; i++)
        values[i] = between(low, high);
    return values;
}
