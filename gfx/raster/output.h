/*
 * What the rasterizer gives to shading. None of it holds a colour: it says which triangle each
 * pixel shows, and shading works out the rest.
 */
#ifndef GFX_RASTER_OUTPUT_H
#define GFX_RASTER_OUTPUT_H

#include "../pass/grid.h"
#include "../pass/plan.h"

/* Blended fragments that the k-buffer holds for each pixel. More take further rounds. */
#define K_BUFFER_LAYERS 6

/* More than can be visible at once, so that forgetting the hidden ones always makes room. */
#define MOST_IDS ((K_BUFFER_LAYERS + 1) * BUFFER_WORDS)
#define MOST_DRAW_STARTS 1024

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

/* A batch is handed over once it has this many blocks. One triangle may then have added a cell. */
#define MASKED_BATCH 128

/* Blocks of masked triangles that have passed the depth test, and wait for the alpha test. */
typedef struct masked_blocks {
    bool is_first;   /* The packet's first batch. */
    bool are_pieces; /* `triangle` counts the pieces of the one selected triangle. */
    uint32_t count;
    struct masked_block {
        uint16_t triangle; /* Its place in the cursor's selection. */
        uint16_t block;
        uint16_t pixels[MAX_SAMPLES]; /* A bit for each, in each sample. */
    } blocks[MASKED_BATCH + TSR_CELL_BLOCKS];
} masked_blocks;

/* More blended triangles than this in a tile are mostly small, and the k-buffer suits those. */
#define MOST_ORDERED_TRIANGLES 64
#define MOST_ORDERED_BLOCKS (56 * TSR_CELL_BLOCKS)

/* Blended triangles, or pieces of clipped ones, that reach every pixel from far to near. */
typedef struct ordered_list {
    const triangle_table *triangles;
    uint32_t piece_count, block_count;
    struct ordered_piece {
        uint16_t id, first_block, block_count, fragments;
    } pieces[MOST_ORDERED_TRIANGLES];
    tsr_covered_block blocks[MOST_ORDERED_BLOCKS];
} ordered_list;

#endif
