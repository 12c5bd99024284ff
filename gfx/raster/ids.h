/* The table that gives each triangle in a tile a small number. */
#ifndef GFX_RASTER_IDS_H
#define GFX_RASTER_IDS_H

#include "state.h"

static inline void ids_forget(raster_stage *raster)
{
    triangle_table *table = &raster->triangles;
    table->keys[0] = table->keys[1] = NO_KEY;
    table->id_count = 1;
    table->draw_start_count = 0;
    raster->latest_draw = NULL;
}

/* Gives the cursor's selected triangles consecutive ids, and returns the first. */
uint32_t ids_add(raster_stage *raster, const cluster_cursor *cluster, const int32_t *keys)
    PER_SIMD(ids_add);

#endif
