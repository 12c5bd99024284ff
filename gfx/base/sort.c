/* Shellsort: no memory, no recursion, and plain insertion sort for the usual short list. */
#include "sort.h"

void tsr_sort_by_key(uint16_t *indices, uint32_t count, const uint32_t *keys)
{
    uint32_t gap = 1;
    while (gap < count / 9)
        gap = 3 * gap + 1;
    for (; gap > 0; gap /= 3) {
        for (uint32_t i = gap; i < count; i++) {
            uint16_t moving = indices[i];
            uint32_t place = i;
            for (; place >= gap && keys[indices[place - gap]] > keys[moving]; place -= gap)
                indices[place] = indices[place - gap];
            indices[place] = moving;
        }
    }
}
