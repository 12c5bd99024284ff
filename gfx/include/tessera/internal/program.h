/*
 * NOT PART OF THE API: how the renderer calls a compiled shader. It hands over a batch of vertices
 * or pixels at a time, so that one call through a pointer serves many. This is installed only
 * because TSR_SHADER compiles the loops over those batches into the caller's own file.
 */
#ifndef TESSERA_INTERNAL_PROGRAM_H
#define TESSERA_INTERNAL_PROGRAM_H

#include "../shader/draw.h"
#include "../version.h"

/* Up to a meshlet's worth of vertices. */
typedef struct tsr_vertex_batch {
    /* What the shader gives. */
    float clip[4][TSR_MESHLET_VERTICES] __attribute__((aligned(64)));
    float varyings[TSR_MAX_VARYINGS / 4][4 * TSR_MESHLET_VERTICES]; /* As in table.h. */

    /* What it is asked for. */
    const tsr_draw_state *draw;
    const tsr_instance *instance;
    const uint32_t *indices; /* NULL: consecutive vertices of a meshlet mesh, from `first`. */
    uint32_t first;
    uint32_t begin, end; /* Those to transform, in whole vectors from `begin`. */
} tsr_vertex_batch;

/*
 * Pixels are shaded in blocks of 16. Blocks below TSR_CELL_BLOCKS are the 4x4 squares of a 64x64
 * cell of the target, in rows. Those from TSR_FIRST_GATHERED_BLOCK hold pixels gathered from
 * anywhere in the cell. The numbers between are the room that four samples' colours take.
 */
#define TSR_CELL_SIZE 64
#define TSR_CELL_BLOCKS 256
#define TSR_BLOCK_PIXELS 16
#define TSR_BLOCK_VECTORS (TSR_BLOCK_PIXELS / TSR_LANES)

/* A sample's buffer has a gap after it. Without one, a pixel's samples would share a cache set. */
#define TSR_BUFFER_BLOCKS (TSR_CELL_BLOCKS + 5)
#define TSR_FIRST_GATHERED_BLOCK ((size_t)4 * TSR_BUFFER_BLOCKS)

/* Each pixel's x for a column of blocks, and its y for a row of them. */
extern const float tsr_block_x[16][TSR_BLOCK_PIXELS], tsr_block_y[16][TSR_BLOCK_PIXELS];

/* Some of one block's pixels. */
typedef struct tsr_covered_block {
    uint16_t block;
    uint16_t pixels; /* A bit for each pixel to shade. */
    uint32_t offset; /* Of its triangle's planes, unless the batch has `offsets`. */
} tsr_covered_block;

#define TSR_TEXEL_SCRATCH_BYTES 16384

/*
 * A triangle's planes are (d/dx, d/dy, value at the cell's first pixel) for 1 / w and then for each
 * varying / w. A back face has them all negated. Its facet values follow, and then padding to a
 * multiple of four floats. A flat triangle, whose corners have the same varyings, has w = 1 and no
 * slopes.
 */
#define TSR_PLANE_FLOATS(varyings, facet_values) \
    ((3 * ((varyings) + 1) + (facet_values) + 3) / 4 * 4)
#define TSR_MOST_PLANE_FLOATS TSR_PLANE_FLOATS(TSR_MAX_VARYINGS, 0)

typedef struct tsr_pixel_batch {
    const tsr_draw_state *draw;
    tsr_covered_block *blocks;
    uint32_t block_count;
    int32_t cell_x, cell_y;
    const float *planes;
    uint32_t alpha;      /* ORed into each colour. */
    void *texel_scratch; /* 64-byte aligned. */

    /*
     * Where each pixel's planes begin, 16 for each of `blocks`. Without them a block is of one
     * triangle and lies in the cell, and the colours of its other pixels may be overwritten.
     */
    const uint32_t *offsets;
    const uint32_t *positions; /* From the first gathered block: x and y in the low two bytes. */

    /* 16 for each block, 64-byte aligned. They go by the blocks' numbers, or else in this order. */
    uint32_t *colors;
    bool colors_in_order;
} tsr_pixel_batch;

typedef struct tsr_shader_traits {
    uint32_t varyings, facet_values, plane_floats, lookups, flat_varyings;
    bool rigid, positionless, in_linear_light;
    bool complete; /* It has the functions that it needs. */
} tsr_shader_traits;

/* A shader as compiled for one instruction set. */
typedef struct tsr_program {
    uint64_t stamp;
    void (*position)(tsr_vertex_batch *batch); /* Leaves the varyings out. */
    void (*vertex)(tsr_vertex_batch *batch);
    void (*coverage)(const tsr_pixel_batch *batch); /* Clears the bits of discarded pixels. */
    void (*pixel)(const tsr_pixel_batch *batch);
    tsr_shader_traits (*traits)(void);
} tsr_program;

struct tsr_shader {
    uint64_t stamp;
    const tsr_program *programs[4]; /* In the order of tsr_simd, from scalar. */
};

/*
 * A shader has the layouts of these headers compiled into it, so the renderer refuses one whose
 * stamp is not its own. The stamp must stay the first field of both structs. The sizes catch most
 * changes between releases, and the top byte makes it differ from any pointer.
 */
#define TSR_SHADER_STAMP                                                                     \
    (0x74ULL << 56 | (uint64_t)TSR_VERSION << 32 |                                           \
     (sizeof(tsr_vertex_batch) + 3 * sizeof(tsr_pixel_batch) + 17 * sizeof(tsr_draw_state) + \
      101 * sizeof(tsr_pass) + 601 * sizeof(tsr_mesh) + 3001 * sizeof(tsr_material) +        \
      15013 * sizeof(tsr_texture) + 75011 * sizeof(tsr_program) + 7 * sizeof(tsr_instance)))

#endif
