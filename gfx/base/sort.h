/* Sorting of short lists, in place and with no memory of its own. */
#ifndef GFX_BASE_SORT_H
#define GFX_BASE_SORT_H

#include <stdint.h>

/* Orders indices so that keys[index] rises. */
void tsr_sort_by_key(uint16_t *indices, uint32_t count, const uint32_t *keys);

#endif
