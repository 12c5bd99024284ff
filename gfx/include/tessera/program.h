/* How the renderer calls a compiled shader. TSR_SHADER fills this in; nobody else needs to. */
#ifndef TESSERA_PROGRAM_H
#define TESSERA_PROGRAM_H

#include "render.h"

#define TSR_MAX_VARYINGS 20
#define TSR_MAX_LOOKUPS 6

/* What stays the same throughout a draw. */
typedef struct tsr_draw_state {
    const tsr_pass *pass;
    const tsr_mesh *mesh;
    const tsr_material *material; /* Never NULL. */
    tsr_color color;              /* The material's, clamped, and white if it was zeroed. */
} tsr_draw_state;

typedef struct tsr_instance {
    tsr_mat4 model_to_clip;
    tsr_mat4 model_to_world;
    tsr_mat4 normal_to_world; /* Keeps directions but not lengths. */
    uint32_t index;
} tsr_instance;

/* Up to a meshlet's worth of vertices. */
typedef struct tsr_vertex_batch {
    float clip[4][TSR_MESHLET_VERTICES] __attribute__((aligned(64)));
    float varyings[TSR_MAX_VARYINGS / 4][4 * TSR_MESHLET_VERTICES]; /* As in table.h. */

    const tsr_draw_state *draw;
    const tsr_instance *instance;
    const uint32_t *indices; /* NULL: consecutive vertices of a meshlet mesh, from `first`. */
    uint32_t first;
    uint32_t begin, end; /* Those to transform. `begin` is a multiple of the vector width. */
} tsr_vertex_batch;

/*
 * Pixels are shaded in blocks of 16. The first TSR_CELL_BLOCKS are the 4x4 squares of a 64x64 cell
 * of the target, in rows; later ones hold pixels gathered from anywhere in the cell.
 */
#define TSR_CELL_SIZE 64
#define TSR_CELL_BLOCKS 256
#define TSR_BLOCK_PIXELS 16
#define TSR_BLOCK_VECTORS (TSR_BLOCK_PIXELS / TSR_LANES)
/* A sample's buffer has a gap after it. Without one, a pixel's samples would share a cache set. */
#define TSR_PLANE_BLOCKS (TSR_CELL_BLOCKS + 5)
#define TSR_FIRST_GATHERED_WORD ((size_t)4 * TSR_PLANE_BLOCKS * TSR_BLOCK_PIXELS)

/* Each pixel's x for a column of blocks, and its y for a row of them. */
extern const float tsr_block_x[16][TSR_BLOCK_PIXELS], tsr_block_y[16][TSR_BLOCK_PIXELS];

typedef struct tsr_span {
    uint16_t block;
    uint16_t pixels; /* A bit for each pixel to shade. */
    uint32_t planes; /* Where its triangle's begin, unless the batch has `offsets`. */
} tsr_span;

#define TSR_TEXEL_SCRATCH_BYTES 16384

/*
 * A triangle's planes are (d/dx, d/dy, value at the cell's first pixel) for 1 / w and then for each
 * varying / w, padded to a multiple of four floats. A back face has them all negated. A flat
 * triangle, whose corners have the same varyings, has w = 1 and no slopes.
 */
#define TSR_PLANE_FLOATS(varyings) ((3 * ((varyings) + 1) + 3) / 4 * 4)

typedef struct tsr_pixel_batch {
    const tsr_draw_state *draw;
    tsr_span *spans;
    uint32_t span_count;
    int32_t cell_x, cell_y;
    const float *planes;
    uint32_t alpha;      /* ORed into each colour. */
    void *texel_scratch; /* 64-byte aligned. */

    /*
     * Where each pixel's planes begin, 16 for each span. Without them a span is of one triangle and
     * lies in the cell, and the colours of its other pixels may be overwritten.
     */
    const uint32_t *offsets;
    const uint32_t *positions; /* From the first gathered block: x and y in the low two bytes. */
    uint32_t *colors;          /* 16 for each block, 64-byte aligned. */
} tsr_pixel_batch;

typedef struct tsr_shader_traits {
    uint32_t varyings, lookups;
    bool rigid, positionless;
} tsr_shader_traits;

typedef struct tsr_program {
    void (*position)(tsr_vertex_batch *batch); /* Leaves the varyings out. */
    void (*vertex)(tsr_vertex_batch *batch);
    void (*coverage)(const tsr_pixel_batch *batch); /* Clears the spans' discarded pixels. */
    void (*pixel)(const tsr_pixel_batch *batch);
    tsr_shader_traits (*traits)(void);
} tsr_program;

struct tsr_shader {
    const tsr_program *programs[4]; /* In the order of tsr_simd, from scalar. */
};

#endif
