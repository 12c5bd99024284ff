/* Sorting of short lists. */
#ifndef GFX_BASE_SORT_H
#define GFX_BASE_SORT_H

#include <stdint.h>

#define MOST_SORTED 1024

/* Orders up to MOST_SORTED indices so that keys[index] rises. Equal ones keep their order. */
void tsr_sort_by_key(uint16_t *indices, uint32_t count, const uint32_t *keys);

#endif
