/*
 * What the rasterizer gives to shading. None of it holds a colour: it says which triangle each
 * pixel shows, and shading works out the rest.
 */
#ifndef GFX_RASTER_OUTPUT_H
#define GFX_RASTER_OUTPUT_H

#include "../base/sort.h"
#include "../pass/grid.h"
#include "../pass/plan.h"

/* Blended fragments that the k-buffer holds for each pixel. More take further rounds. */
#define K_BUFFER_LAYERS 5

/* More than can be visible at once, so that forgetting the hidden ones always makes room. */
#define MOST_IDS ((K_BUFFER_LAYERS + 1) * BUFFER_WORDS)
#define MOST_DRAW_STARTS MOST_SORTED

/* A triangle gets an id, from 1, when it reaches the tile. Id 0 is the background. */
typedef struct triangle_table {
    int32_t keys[MOST_IDS + 16] TSR_ALIGNED; /* By id. NO_KEY for id 0, and after the last. */
    uint32_t id_count;

    /* The ids that are of another draw than the id before. Any past the limit are left out. */
    uint16_t draw_starts[MOST_DRAW_STARTS];
    uint32_t draw_start_count;
} triangle_table;

/* The id that each pixel shows: the visibility buffer, or one layer of the k-buffer. */
typedef struct id_image {
    const triangle_table *triangles;
    const uint32_t (*ids)[BUFFER_WORDS]; /* A buffer for each sample. */
    uint32_t samples;
    const uint16_t *blocks; /* The only ones that hold ids. */
    uint32_t block_count;

    /* Regions that have no blocks listed, because all their pixels show cover_ids[region]. */
    uint32_t regions_with_cover;
    const uint32_t *cover_ids;

    uint32_t filled_regions; /* Known to show no background. */
} id_image;

/* A list is handed over by the time that it has this many blocks. One triangle may add a cell. */
#define LISTED_BLOCKS (TSR_CELL_BLOCKS + 128)

/*
 * Blocks of the selected triangles that have passed the depth test, one triangle to each. A block's
 * offset is where cluster_write_planes puts its triangle's planes.
 */
typedef struct block_list {
    uint32_t count;
    uint32_t fragments; /* Not counted for a mask. */
    tsr_covered_block blocks[LISTED_BLOCKS + TSR_CELL_BLOCKS];
    uint8_t triangles[LISTED_BLOCKS + TSR_CELL_BLOCKS]; /* Places in the setup, unless blended. */

    /* With four samples: the pixels of each sample, in 16 bits apiece. `pixels` is their union. */
    uint64_t samples[LISTED_BLOCKS + TSR_CELL_BLOCKS];
} block_list;

#endif
