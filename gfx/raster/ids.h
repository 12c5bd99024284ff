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

/* Selects some of the cursor's triangles, gives them consecutive ids, and returns the first. */
uint32_t ids_select(raster_stage *raster, cluster_cursor *cluster, const triangle_set *triangles)
    PER_SIMD(ids_select);

#endif
