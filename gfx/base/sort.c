/*
 * Insertion sort for the usual short list, and a radix sort for a long one. The depths in a tile
 * share their upper bits, so the radix sort takes only the bytes in which the keys differ.
 */
#include "sort.h"

#include "base.h"

#define SHORT_LIST 40

static void insertion_sort(uint16_t *indices, uint32_t count, const uint32_t *keys)
{
    for (uint32_t i = 1; i < count; i++) {
        const uint16_t moving = indices[i];
        size_t place = i;
        for (; place > 0 && keys[indices[place - 1]] > keys[moving]; place--)
            indices[place] = indices[place - 1];
        indices[place] = moving;
    }
}

static void radix_sort(uint16_t *indices, uint32_t count, const uint32_t *keys)
{
    uint32_t lowest = UINT32_MAX, highest = 0;
    for (uint32_t i = 0; i < count; i++) {
        lowest = MIN(lowest, keys[indices[i]]);
        highest = MAX(highest, keys[indices[i]]);
    }
    for (uint32_t shift = 0; shift < 32 && (highest - lowest) >> shift; shift += 7) {
        uint16_t places[128] = {0}, sorted[MOST_SORTED];
        for (uint32_t i = 0; i < count; i++)
            places[(keys[indices[i]] - lowest) >> shift & 127]++;
        for (uint32_t digit = 0, total = 0; digit < 128; digit++) {
            total += places[digit];
            places[digit] = (uint16_t)total;
        }
        for (uint32_t i = count; i-- > 0;)
            sorted[--places[(keys[indices[i]] - lowest) >> shift & 127]] = indices[i];
        copy_bytes(indices, sorted, count * sizeof *indices);
    }
}

void tsr_sort_by_key(uint16_t *indices, uint32_t count, const uint32_t *keys)
{
    (count <= SHORT_LIST ? insertion_sort : radix_sort)(indices, count, keys);
}
