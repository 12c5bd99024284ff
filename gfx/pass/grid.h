/*
 * How the screen is divided, and how a tile's buffers are laid out.
 *
 * A cell is a 64x64 square on a fixed grid. It has 4x4 regions, a region has 4x4 blocks, and a
 * block has 4x4 pixels. A tile, the unit of work, is a cell or a smaller square of one. Regions and
 * blocks are numbered in rows across the cell.
 *
 * A buffer has a word for each pixel of a cell. A block's 16 words are together, so that a block is
 * one cache line and a whole number of vectors. A tile smaller than a cell uses part of each
 * buffer.
 */
#ifndef GFX_PASS_GRID_H
#define GFX_PASS_GRID_H

#include <tessera/internal/program.h>

#include "../base/box.h"
#include "../base/lanes.h"

#define REGION_SIZE 16
#define REGION_BLOCKS 16
#define CELL_REGIONS 16

#define BUFFER_WORDS ((size_t)TSR_BUFFER_BLOCKS * TSR_BLOCK_PIXELS)

/* A stencil buffer has a byte for each pixel, laid out as the words of the others are. */
#define STENCIL_BYTES ((size_t)TSR_CELL_BLOCKS * TSR_BLOCK_PIXELS)

/* ---- Blocks ---- */

/* A block's first pixel in the cell. Hot loops find their addresses quicker from this. */
typedef struct block_place {
    size_t x, y;
} block_place;

static inline block_place place_of(size_t block)
{
    return (block_place){block % 16 * 4, block / 16 * 4};
}

/* Of block `index` of a region's 16. */
static inline block_place place_in_region(size_t region, size_t index)
{
    return (block_place){region % 4 * REGION_SIZE + index % 4 * 4,
                         region / 4 * REGION_SIZE + index / 4 * 4};
}

static inline uint32_t block_in_region(uint32_t region, uint32_t index)
{
    return (region / 4 * 4 + index / 4) * 16 + region % 4 * 4 + index % 4;
}

/* ---- Words of a buffer ---- */

static inline size_t word_of_block(size_t block)
{
    return block * TSR_BLOCK_PIXELS;
}

static inline size_t word_of_place(block_place place)
{
    return place.x * 4 + place.y * TSR_CELL_SIZE;
}

static inline size_t word_of_pixel(int32_t x, int32_t y)
{
    const size_t column = (size_t)x, row = (size_t)y;
    return word_of_place((block_place){column & ~3U, row & ~3U}) + row % 4 * 4 + column % 4;
}

/* ---- Lanes: the column and row of each place in a 4x4 grid, from place `lane` on ---- */

TSR_INLINE tsr_vi grid_x(size_t lane)
{
    return (tsr_lane_numbers() + (int32_t)lane) & 3;
}

TSR_INLINE tsr_vi grid_y(size_t lane)
{
    return (tsr_lane_numbers() + (int32_t)lane) >> 2;
}

/* ---- Sets of regions, a bit for each ---- */

/* The regions that some pixels, all in one cell, lie in. */
static inline uint32_t regions_of(box pixels)
{
    box r = box_shift_right(pixels, 4);
    uint32_t columns = (2U << (r.right & 3)) - (1U << (r.left & 3));
    uint32_t rows = (16U << 4 * (r.bottom & 3)) - (1U << 4 * (r.top & 3));
    return columns * 0x1111 & rows;
}

/* Lists the regions' blocks, and returns how many there are. */
static inline uint32_t list_blocks(uint32_t regions, uint16_t *blocks)
{
    uint32_t count = 0;
    for (; regions; regions &= regions - 1) {
        TSR_UNROLL
        for (uint32_t i = 0; i < REGION_BLOCKS; i++)
            blocks[count++] = (uint16_t)block_in_region((uint32_t)__builtin_ctz(regions), i);
    }
    return count;
}

/* Lists all the pixels of a region's 16 blocks, for one triangle. */
TSR_INLINE void list_whole_region(tsr_covered_block *blocks, uint32_t region, uint32_t offset)
{
    /* As one 64-bit word, each entry is the first plus a constant. */
    const tsr_covered_block first = {(uint16_t)block_in_region(region, 0), 0xffff, offset};
    uint64_t word;
    copy_bytes(&word, &first, sizeof word);
    TSR_UNROLL
    for (uint32_t i = 0; i < REGION_BLOCKS; i++)
        copy_bytes(blocks + i, &(uint64_t){word + block_in_region(0, i)}, sizeof word);
}

static inline void fill_region(void *buffer, uint32_t region, uint32_t value)
{
    uint32_t *words = (uint32_t *)buffer + word_of_place(place_in_region(region, 0));
    for (size_t y = 0; y < REGION_SIZE; y += 4) {
        TSR_UNROLL
        for (size_t i = 0; i < (size_t)4 * TSR_BLOCK_PIXELS; i += TSR_LANES)
            tsr_vi_store(words + y * TSR_CELL_SIZE + i, tsr_vi_splat((int32_t)value));
    }
}

#endif
