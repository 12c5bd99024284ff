/* Sorts the list's places. */
#ifndef GFX_ORDER_PLACES_H
#define GFX_ORDER_PLACES_H

#include "state.h"

/* Sorts places from `first` up to `end` so that their `sort_values` fall. */
void sort_places(order_stage *order, uint32_t first, uint32_t end) PER_SIMD(sort_places);

/* The same by how far each triangle reaches. */
void sort_by_farthest(order_stage *order, uint32_t first, uint32_t end) PER_SIMD(sort_by_farthest);

#endif
