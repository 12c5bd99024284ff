/*
 * Everything that one task needs to draw a tile. A tile has one owner, so nothing here is shared
 * or locked.
 *
 * The buffers always span the tile's whole 64x64 cell, as 4x4 blocks of 16 consecutive words. A
 * smaller tile uses part of them. A plane is one such buffer: there is one for each sample.
 */
#ifndef GFX_TILES_STATE_H
#define GFX_TILES_STATE_H

#include "bins.h"
#include "warm.h"

#define PLANE_WORDS ((size_t)TSR_PLANE_BLOCKS * TSR_BLOCK_PIXELS)

#define REGION_BLOCKS 16

#define FAR_DEPTH 1.0f
#define FAR_BITS 0x3f800000

/* Blended fragments that a pixel holds at once. More take further passes. */
#define BLEND_LAYERS 6

/* With four samples, up to three more triangles in each pixel are gathered into further blocks. */
#define FIRST_GATHERED_BLOCK (MAX_SAMPLES * TSR_PLANE_BLOCKS)
#define GATHERED_PLANES (MAX_SAMPLES - 1)
#define ALL_PLANES (MAX_SAMPLES + GATHERED_PLANES)
#define MOST_SHADED_BLOCKS (MAX_SAMPLES * TSR_CELL_BLOCKS)

/* More than can be visible at once, so that forgetting the hidden ones always makes room. */
#define MOST_IDS ((BLEND_LAYERS + 1) * PLANE_WORDS)

/* Triangles with more blocks in their box than this are walked hierarchically. */
#define SMALL_BLOCKS 24

/* More blended triangles than this in a tile are mostly small, and the layers suit those. */
#define MOST_STACKED_TRIANGLES 64
#define MOST_STACKED_SPANS (56 * TSR_CELL_BLOCKS)

#define MOST_CANDIDATES 128
#define MIXED_SPANS 64
#define SORTED_PACKETS 1024
#define PRIVATE_PACKETS 2048
#define PLANE_STORE_FLOATS (TRIANGLE_SLOTS * TSR_PLANE_FLOATS(TSR_MAX_VARYINGS))

/*
 * A packet's triangles, ready to rasterize. With (x, y) counted from the cell's first pixel, a
 * sample is inside if a x + b y >= limit for all three edges.
 */
typedef struct triangle_setup {
    int32_t a[3][TRIANGLE_SLOTS] TSR_ALIGNED;
    int32_t b[3][TRIANGLE_SLOTS];
    int32_t ab[3][TRIANGLE_SLOTS]; /* Both as halves, for a small triangle. */
    int32_t limit[MAX_SAMPLES][3][TRIANGLE_SLOTS];
    float dz_dx[TRIANGLE_SLOTS], dz_dy[TRIANGLE_SLOTS], z[MAX_SAMPLES][TRIANGLE_SLOTS];
    float nearest[TRIANGLE_SLOTS];
    int32_t ids[TRIANGLE_SLOTS];

    /* Small triangles: a word for each block to visit. Its bytes are x, the triangle, and y. */
    uint32_t pairs[TSR_MESHLET_TRIANGLES * SMALL_BLOCKS + 16];
    uint32_t pair_count;

    /* Large triangles. */
    uint32_t first_xy[TRIANGLE_SLOTS], last_xy[TRIANGLE_SLOTS]; /* Their boxes, as halves. */
    uint32_t nearest_in_tile[TRIANGLE_SLOTS];                   /* A float's bits, for sorting. */
    uint16_t large[TRIANGLE_SLOTS];
    uint32_t large_count;

    /* The blocks that one of them partly covers, as pairs whose middle byte picks their limits. */
    uint32_t edge_blocks[TSR_CELL_BLOCKS + 16];
    int32_t block_limits[MAX_SAMPLES][3][TSR_CELL_BLOCKS] TSR_ALIGNED;
} triangle_setup;

/*
 * The one triangle that each unwritten region shows. Id 0 is the background, which needs no plane.
 * Once a region is written, its id only says whether any background can be left.
 */
typedef struct region_covers {
    uint32_t ids[CELL_REGIONS] TSR_ALIGNED;
    float dz_dx[CELL_REGIONS], dz_dy[CELL_REGIONS], z[MAX_SAMPLES][CELL_REGIONS];
    float nearest[CELL_REGIONS]; /* Of the region's samples. */
} region_covers;

/* A block of a masked triangle that has passed the depth test. */
typedef struct block_candidate {
    uint16_t triangle, block;
    uint16_t pixels[MAX_SAMPLES];
} block_candidate;

typedef struct blend_layers {
    /* From far to near. An empty place has depth -1. The ids are in the tile's id planes. */
    float depth[BLEND_LAYERS][PLANE_WORDS] TSR_ALIGNED;
    float arriving[TSR_BLOCK_PIXELS]; /* For sort_into_layers. */
    uint8_t used[TSR_CELL_BLOCKS];
    bool overflowed[TSR_CELL_BLOCKS];

    /* The last fragment that each pixel composited, once there has been a pass. */
    float last_depth[PLANE_WORDS];
    int32_t last_key[PLANE_WORDS];
    bool has_last;
} blend_layers;

typedef struct blend_stack {
    float top[PLANE_WORDS] TSR_ALIGNED; /* Each pixel's latest depth; at first, its ceiling. */
    tsr_span spans[MOST_STACKED_SPANS];

    /* Triangles, or the pieces of clipped ones, from far to near. */
    struct stacked_piece {
        uint16_t id, first_span, span_count, fragments;
    } pieces[MOST_STACKED_TRIANGLES];
    uint32_t span_count, piece_count;
    bool failed; /* A fragment came out of order, or there was no room. */
} blend_stack;

typedef struct sample_edges {
    /* Of each gathered fragment: x, y, and in the high half its word in the sample planes. */
    uint32_t positions[GATHERED_PLANES * PLANE_WORDS + 16] TSR_ALIGNED;
    uint32_t gathered;

    /* Blocks whose samples differ. same[s][t] has the pixels where sample s + 1 repeats t. */
    struct edge_block {
        uint16_t block, same[MAX_SAMPLES - 1][MAX_SAMPLES - 1];
    } blocks[TSR_CELL_BLOCKS];
    uint32_t count;
} sample_edges;

/* Blocks to shade, each with the lowest-ranked triangle that it still waits for. */
typedef struct block_queue {
    int32_t lowest[MOST_SHADED_BLOCKS + 16] TSR_ALIGNED;
    uint16_t blocks[MOST_SHADED_BLOCKS + 16];
    uint32_t count;
} block_queue;

/* Ranks from `first` up to `end`, whose planes are built. */
typedef struct shading_run {
    uint32_t first, end;
    uint32_t stride; /* Words for each rank: in `flat_colors` if flat, else in `planes`. */
    bool is_last, is_flat;
    tsr_pixel_batch batch;
} shading_run;

typedef struct tile_state {
    float depth[MAX_SAMPLES * PLANE_WORDS] TSR_ALIGNED;
    uint32_t ids[ALL_PLANES * PLANE_WORDS + 16]; /* 0 where there is no triangle. */
    uint32_t colors[ALL_PLANES * PLANE_WORDS];

    /* Fragments beyond these depths do not count: a plane for each sample that is being drawn. */
    const float *ceiling;

    /* Hierarchical depth: no ceiling in a region is farther. A stale bound is true, but loose. */
    float farthest[CELL_REGIONS];
    uint32_t stale_regions;

    /* These regions' depths and ids are not in the planes: their covers stand for them. */
    uint32_t unwritten;
    region_covers covers;

    const pass_plan *plan;
    int32_t cell_x, cell_y;
    box pixels;       /* Of the tile, counted from the cell's first. */
    uint32_t regions; /* That hold those pixels. Only their blocks are in use. */
    uint16_t blocks[MOST_SHADED_BLOCKS];
    uint32_t block_count;

    cold_rows own_rows, empty_rows; /* The tile's, and those of the empty tiles that go with it. */

    /* Triangles get an id as they reach the tile. Visible ones are later ranked by draw. */
    int32_t keys[MOST_IDS + 16] TSR_ALIGNED;
    uint16_t ranks[MOST_IDS + 32]; /* By id. Compacting and counting borrow it. */
    uint32_t id_count;

    /* Where each stretch of ids that are of one draw begins. The last may hold several. */
    uint16_t stretches[SORTED_PACKETS + 1];
    uint32_t stretch_count;
    const tsr_draw *latest_draw;

    /* The packet being drawn, and the samples being drawn for it. */
    cluster_cursor cluster;
    uint32_t corners[TRIANGLE_SLOTS];
    uint32_t corner_count, first_id;
    uint32_t first_sample, sample_count;
    bool has_planes;
    bool stacking; /* Blended triangles go to the stack, and not to the layers. */
    screen_vertices fan;
    triangle_setup setup;
    block_candidate candidates[MOST_CANDIDATES];
    uint32_t candidate_count;

    /* Shading. */
    int32_t ranked_keys[MAX_SAMPLES * PLANE_WORDS + 2];
    block_queue whole, mixed;
    tsr_span spans[TSR_CELL_BLOCKS];
    float planes[PLANE_STORE_FLOATS] TSR_ALIGNED;
    uint32_t flat_colors[PLANE_STORE_FLOATS / TSR_PLANE_FLOATS(0)] TSR_ALIGNED;
    uint32_t offsets[(MIXED_SPANS + 1) * TSR_BLOCK_PIXELS];
    uint8_t texel_scratch[TSR_TEXEL_SCRATCH_BYTES] TSR_ALIGNED;
    union {
        uint32_t masked_positions[MOST_CANDIDATES * TSR_BLOCK_PIXELS];
        sample_edges edges;
        blend_layers layers;
        blend_stack stack;
    };

    uint32_t packet_indices[SORTED_PACKETS]; /* The part of a bin that is being drawn. */

    /* For sorting those packets, and later the stretches. */
    uint32_t sort_keys[SORTED_PACKETS];
    uint16_t sort_order[SORTED_PACKETS];

    /* For the geometry stage, and for tiles that are drawn without the shared bins. */
    tile_binner binner;
    bin_pool own_pool;
    tile_bin own_bins[TSR_MAX_SIZE / REGION_SIZE];
    bin_packet own_packets[PRIVATE_PACKETS];

    geometry_counts counts;
    tsr_stats stats;
} tile_state;

#endif
