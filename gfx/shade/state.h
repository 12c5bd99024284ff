/*
 * The shading stage's state for one task. Only files in shade/ may include this.
 *
 * Triangles are shaded in an order that keeps each draw's together, and a triangle's rank is its
 * place in that order, from 1. A run is a range of ranks, all of one draw, whose planes have been
 * built.
 */
#ifndef GFX_SHADE_STATE_H
#define GFX_SHADE_STATE_H

#include "shade.h"

#define MOST_SHADED_BLOCKS (TSR_CELL_BLOCKS + MOST_GATHERED_BLOCKS)
#define MIXED_BATCH 64 /* Blocks of several triangles that go to the shader at once. */
#define PLANE_STORE_FLOATS (TRIANGLE_SLOTS * TSR_MOST_PLANE_FLOATS)

#define NO_RANK INT32_MAX

/* Blocks that have yet to be shaded. */
typedef struct block_queue {
    int32_t next_rank[MOST_SHADED_BLOCKS + 16] TSR_ALIGNED; /* None waits for a lower one. */
    uint16_t blocks[MOST_SHADED_BLOCKS];
    const uint32_t *ids[MOST_SHADED_BLOCKS]; /* Of each block's pixels. */
    uint32_t count;
} block_queue;

/* rank.c: by id, and needed only while an image is being ranked. */
typedef struct id_tables {
    uint8_t is_visible[MOST_IDS + 64];
    uint16_t rank_of_id[MOST_IDS]; /* Of the visible ones. */
} id_tables;

/* rank.c: an image, sorted for shading. */
typedef struct ranked_image {
    block_queue whole; /* Blocks that show one triangle. */
    block_queue mixed;
    uint32_t mixed_ranks[MOST_SHADED_BLOCKS][TSR_BLOCK_PIXELS] TSR_ALIGNED; /* Of their pixels. */
    uint32_t regions_with_cover, cover_ranks[CELL_REGIONS];

    int32_t visible_keys[MOST_SHADED_BLOCKS * TSR_BLOCK_PIXELS + 2]; /* By rank. */
    uint32_t sort_keys[MOST_DRAW_STARTS];
    uint16_t sort_order[MOST_DRAW_STARTS];
} ranked_image;

/* run.c */
typedef struct shading_run {
    const int32_t *keys; /* Of all the runs, by rank. NO_KEY follows the last. */
    uint32_t *colors;    /* Where they all go, unless they are blended. */

    uint32_t first, end;
    bool is_flat;          /* Each triangle has one colour, which is in `flat_colors`. */
    uint32_t plane_floats; /* For each rank. */
    tsr_pixel_batch batch;
} shading_run;

/* multisample.c */
typedef struct gathered_samples {
    /* Of each gathered fragment: x, y, and in the high half its word in the colour buffer. */
    uint32_t positions[(MOST_GATHERED_BLOCKS + 1) * TSR_BLOCK_PIXELS] TSR_ALIGNED;
    uint32_t ids[(MOST_GATHERED_BLOCKS + 1) * TSR_BLOCK_PIXELS];
    uint32_t count;
    uint32_t first_split, end_split; /* Which of the split blocks they are from. */

    /* For each split block. same[s][t] has the pixels where sample s + 1 shows what t does. */
    struct repeats {
        uint16_t same[MAX_SAMPLES - 1][MAX_SAMPLES - 1];
    } repeats[TSR_CELL_BLOCKS];
} gathered_samples;

struct shade_stage {
    stage_context context;
    cluster_cursor *cluster;
    shading_run run;
    bool is_flat; /* forward.c: as in a run, but the colours go by the planes' offsets. */
    shaded_fragments fragments; /* The last given out. */

    /* The shader's arguments, none of which outlasts an image. */
    union {
        struct {
            tsr_covered_block blocks[MOST_SHADED_BLOCKS + 1];
            float planes[PLANE_STORE_FLOATS] TSR_ALIGNED;
            uint32_t flat_colors[PLANE_STORE_FLOATS / TSR_PLANE_FLOATS(0, 0)] TSR_ALIGNED;
            uint32_t offsets[(MIXED_BATCH + 1) * TSR_BLOCK_PIXELS];
            uint8_t texel_scratch[TSR_TEXEL_SCRATCH_BYTES] TSR_ALIGNED;
        };
        id_tables by_id;
    };

    ranked_image ranked;

    /* One for each step of a tile, and the steps do not overlap. */
    union {
        uint32_t masked_positions[(MIXED_BATCH + 1) * TSR_BLOCK_PIXELS] TSR_ALIGNED;
        gathered_samples gathered;
        uint32_t blended_colors[(TSR_CELL_BLOCKS + 1) * TSR_BLOCK_PIXELS];
    };
};

/* What every call of a shader has in common. The caller adds where the results go. */
TSR_INLINE tsr_pixel_batch batch_of(shade_stage *shade, tsr_covered_block *blocks, uint32_t count)
{
    return (tsr_pixel_batch){
        .draw = &shade->cluster->state,
        .blocks = blocks,
        .block_count = count,
        .cell_x = shade->context.tile->cell_x,
        .cell_y = shade->context.tile->cell_y,
        .planes = shade->planes,
        .alpha = shade->cluster->alpha,
        .texel_scratch = shade->texel_scratch,
    };
}

/* A block's pixels as tsr_pixel_batch.positions has them. */
TSR_INLINE tsr_vi positions_in(size_t block, size_t lane)
{
    return (grid_x(lane) | grid_y(lane) << 8) + (int32_t)(block % 16 * 4 | block / 16 * 4 << 8);
}

#endif
