#include "weld.h"

#define EMPTY UINT16_MAX

/* Vertices at one place mostly agree in all else too, so the position is enough. */
static uint32_t hash_of(float4 position)
{
    uint32_t hash = 0;
    for (size_t c = 0; c < 3; c++)
        hash = (hash ^ hash >> 15 ^ bits_of(position[c])) * 0x9e3779b1;
    return hash >> 8;
}

static bool are_equal(const tgl_staging *staging, uint32_t a, uint32_t b)
{
    FOR_EACH_BIT(attribute, staging->varying | 1 << POSITION) {
        if (!same4(staging->staged->values[attribute][a], staging->staged->values[attribute][b]))
            return false;
    }
    return true;
}

/* A slot holds only the latest vertex with its hash. A missed match costs just a copy. */
void tgl_weld(tgl_welder *welder, const tgl_staging *staging)
{
    const size_t slot_count = 4 * (size_t)staging->count + 1;
    for (size_t i = 0; i < slot_count; i++)
        welder->slots[i] = EMPTY;
    for (uint32_t i = 0; i < staging->count; i++) {
        uint16_t *slot = &welder->slots[hash_of(staging->staged->values[POSITION][i]) % slot_count];
        if (*slot == EMPTY || !are_equal(staging, *slot, i))
            *slot = (uint16_t)i;
        welder->indices[i] = *slot;
    }
}
