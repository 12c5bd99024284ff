/*
 * The rasterizer's state for one task. A tile has one owner, so nothing here is shared or locked.
 * Only files in raster/ may include this.
 */
#ifndef GFX_RASTER_STATE_H
#define GFX_RASTER_STATE_H

#include "raster.h"

/* Triangles with more blocks in their box than this are walked hierarchically. */
#define SMALL_BLOCKS 24

/* Rounds an x in the low half of a word and a y in the high half down to their block's. */
#define BLOCK_CORNER_MASK 0x003c003c

/* A triangle has three, and a line or a point four. */
#define MOST_EDGES MOST_CORNERS

/* Where covered samples go. */
typedef enum raster_output {
    TO_DEPTH,
    TO_VISIBILITY_BUFFER, /* And to depth. */
    TO_MASKED_LIST,
    TO_BLENDED_LIST, /* Which loses ties with the opaque surface. */
    TO_K_BUFFER,
    TO_ORDERED_LIST, /* Untested. */
} raster_output;

/* What packets are being drawn into. */
typedef struct raster_destination {
    raster_output output;
    uint32_t first_sample, sample_count;

    /* Fragments beyond these depths are hidden: a buffer for each of those samples. */
    const float *ceiling;
} raster_destination;

/*
 * setup.c: one selection's triangles, ready to draw. With (x, y) counted from the cell's first
 * pixel, a sample is inside a triangle if a x + b y >= limit for all its edges.
 */
typedef struct triangle_setup {
    int32_t a[MOST_EDGES][TRIANGLE_SLOTS] TSR_ALIGNED;
    int32_t b[MOST_EDGES][TRIANGLE_SLOTS];
    int32_t ab[MOST_EDGES][TRIANGLE_SLOTS]; /* Both as halves, for a small triangle. */
    int32_t limit[MAX_SAMPLES][MOST_EDGES][TRIANGLE_SLOTS];
    float dz_dx[TRIANGLE_SLOTS], dz_dy[TRIANGLE_SLOTS], z[MAX_SAMPLES][TRIANGLE_SLOTS];
    float nearest[TRIANGLE_SLOTS];
    int32_t ids[TRIANGLE_SLOTS];

    /* Small triangles: a word for each block to visit. Its bytes are x, the triangle, and y. */
    uint32_t visits[TSR_MESHLET_TRIANGLES * SMALL_BLOCKS + 16];
    uint32_t visit_count;

    /* Large triangles. */
    uint32_t first_xy[TRIANGLE_SLOTS], last_xy[TRIANGLE_SLOTS]; /* Their boxes, as halves. */
    uint32_t depth_bits[TRIANGLE_SLOTS]; /* Their nearest depths in the tile, as bits. */
    uint16_t large[TRIANGLE_SLOTS];
    uint32_t large_count;

    uint32_t regions; /* That they reach. */
    uint32_t edge_count;
    bool are_pieces;
    uint32_t offset_step; /* From one triangle's planes to the next's. Pieces share theirs. */
    uint32_t next_visit, next_large; /* How far they have been listed. */
} triangle_setup;

/* large.c: the blocks that an edge of one large triangle may cross. */
typedef struct edge_blocks {
    uint32_t visits[TSR_CELL_BLOCKS + 16]; /* Bytes: x, the place in `limits`, and y. */
    int32_t limits[MAX_SAMPLES][MOST_EDGES][TSR_CELL_BLOCKS] TSR_ALIGNED;
} edge_blocks;

/* hierarchy.c */
typedef struct depth_hierarchy {
    float farthest[CELL_REGIONS] TSR_ALIGNED; /* No ceiling in the region is farther. */
    uint32_t stale;                           /* Regions whose bound is true, but may be loose. */
} depth_hierarchy;

/* covers.c. The arrays mean something only for the regions in `regions`. */
typedef struct region_covers {
    uint32_t ids[CELL_REGIONS] TSR_ALIGNED; /* The background's needs no plane. */
    float dz_dx[CELL_REGIONS], dz_dy[CELL_REGIONS], z[MAX_SAMPLES][CELL_REGIONS];
    float nearest[CELL_REGIONS]; /* Of the region's samples. */
    uint32_t regions; /* Whose samples are not in the buffers: a cover stands for them. */
    uint32_t filled;  /* Regions that a triangle has covered at any time. */
} region_covers;

/* k_buffer.c */
typedef struct k_buffer {
    /* From far to near. An empty place has depth -1 and id 0. */
    float depth[K_BUFFER_LAYERS][BUFFER_WORDS] TSR_ALIGNED;
    uint32_t ids[K_BUFFER_LAYERS][BUFFER_WORDS];
    float arriving[TSR_BLOCK_PIXELS]; /* The depths of a block that is being sorted in. */
    uint8_t layers_used[TSR_CELL_BLOCKS];
    bool overflowed[TSR_CELL_BLOCKS], any_overflowed;

    /* What it is for. */
    depth_slab slab;
    uint32_t regions, block_count;
    uint16_t blocks[TSR_CELL_BLOCKS];

    /* After the first round: the last fragment that each pixel has composited. */
    float last_depth[BUFFER_WORDS];
    int32_t last_key[BUFFER_WORDS];
    bool has_last;
} k_buffer;

/* The depth that the opaque triangles left, in each region and over all samples. */
typedef struct opaque_bounds {
    depth_hierarchy hierarchy;
    float nearest[CELL_REGIONS];
} opaque_bounds;

struct raster_stage {
    float depth[MAX_SAMPLES][BUFFER_WORDS] TSR_ALIGNED;

    /* Each is shaded before another is begun. */
    union {
        uint32_t visibility[MAX_SAMPLES][BUFFER_WORDS]; /* The id that each sample shows. */
        k_buffer k_buffer;
        uint32_t unsorted_visits[TSR_MESHLET_TRIANGLES * SMALL_BLOCKS]; /* in_order.c */

        /* The stencil lasts beside the first and the last, and is stored before the k-buffer. */
        struct {
            uint32_t beside_stencil[MAX_SAMPLES][BUFFER_WORDS];
            uint8_t stencil[MAX_SAMPLES][STENCIL_BYTES];
        };
    };

    stage_context context;
    raster_destination destination;
    bool last_wins; /* Of equally near triangles. */
    depth_hierarchy hierarchy;
    region_covers covers;
    uint16_t image_blocks[TSR_CELL_BLOCKS]; /* Of the id_image last given out. */

    triangle_table triangles;
    const tsr_draw *latest_draw; /* Of the last id. */

    opaque_bounds opaque;
    uint64_t listed_samples[TSR_CELL_BLOCKS]; /* lists.c: by block, and zero between calls. */

    /* The tables by id last for one call, between two selections of triangles. */
    union {
        struct {
            triangle_setup setup;
            edge_blocks edges;
            block_list list;
        };
        uint16_t new_ids[MOST_IDS];       /* ids.c: 0 if unused, else 1 until it is numbered. */
        uint16_t sample_counts[MOST_IDS]; /* query.c */
    };
};

static inline bool writes_depth(raster_output output)
{
    return output == TO_DEPTH || output == TO_VISIBILITY_BUFFER;
}

#endif
