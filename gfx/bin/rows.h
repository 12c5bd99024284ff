/*
 * Finds which of the surveyed triangles touch each tile, a row of tiles at a time. Most are in the
 * tiles whose column and row their box reaches. A slanted one is in the span that its edges allow.
 */
#ifndef GFX_BIN_ROWS_H
#define GFX_BIN_ROWS_H

#include <tessera/vmath.h>

#include "survey.h"

/* A word has a bit for each. More are taken in several strips. */
#define MOST_COLUMNS 64

/* Columns count from the left of `tiles`. */
typedef struct tile_rows {
    triangle_set in_column[MOST_COLUMNS]; /* Without the slanted ones. */
    triangle_set in_tile[MOST_COLUMNS];   /* In the latest row. */
} tile_rows;

/* The kept triangles that begin at or before `last` and end at or after `first`, on one axis. */
static inline triangle_set overlapping(const triangle_survey *survey, const float *begins,
                                       const float *ends, int32_t first, int32_t last)
{
    triangle_set set = {{0}};
    for (uint32_t i = 0; i < survey->count; i += TSR_LANES)
        set_add(
            &set, i,
            tsr_mask_bits(tsr_vf_less_equal(tsr_vf_load(begins + i), tsr_vf_splat((float)last)) &
                          tsr_vf_less_equal(tsr_vf_splat((float)first), tsr_vf_load(ends + i))));
    return set_intersect(set, survey->kept);
}

/* Each tile is 2^shift pixels wide. */
TSR_INLINE void rows_begin(tile_rows *rows, const triangle_survey *survey, box tiles, int32_t shift)
{
    const bool has_one_column = survey->pixels.left >> shift == survey->pixels.right >> shift;
    for (int32_t column = tiles.left; column <= tiles.right; column++) {
        const triangle_set reaching =
            has_one_column ? survey->kept
                           : overlapping(survey, survey->left, survey->right, column << shift,
                                         ((column + 1) << shift) - 1);
        rows->in_column[column - tiles.left] = set_subtract(reaching, survey->slanted);
    }
}

/* The first and last columns that each of a vector of slanted triangles touches in a row. */
TSR_INLINE void find_spans(const triangle_survey *survey, uint32_t first, box tiles, int32_t shift,
                           int32_t y, int32_t *lefts, int32_t *rights)
{
    /* These bound the x of a tile's first pixel. */
    const float size = (float)(1 << shift);
    tsr_vf low = tsr_vf_load(survey->left + first) - (size - 1);
    tsr_vf high = tsr_vf_load(survey->right + first);
    TSR_UNROLL
    for (int i = 0; i < 3; i++) {
        const tsr_vf zero = tsr_vf_splat(0), a = tsr_vf_load(&survey->edges[i][0][first]);
        const tsr_vf crossing = (tsr_vf_load(&survey->edges[i][1][first]) * (float)y +
                                 tsr_vf_load(&survey->edges[i][2][first])) /
                                -a;
        low = tsr_vf_select(tsr_vf_less(zero, a), tsr_vf_max(low, crossing), low);
        high = tsr_vf_select(tsr_vf_less(a, zero), tsr_vf_min(high, crossing), high);
    }
    const float left = (float)tiles.left, right = (float)tiles.right;
    tsr_vi_store(lefts,
                 -tsr_round_to_vi(tsr_vf_floor(-tsr_vf_clamp(low * (1 / size), left, right + 1))));
    tsr_vi_store(rights,
                 tsr_round_to_vi(tsr_vf_floor(tsr_vf_clamp(high * (1 / size), left - 1, right))));
}

/* `slanted` is one word of a set. */
TSR_INLINE void add_spans(tile_rows *rows, const triangle_survey *survey, uint32_t word,
                          uint64_t slanted, box tiles, int32_t shift, int32_t y)
{
    int32_t lefts[64], rights[64];
    for (uint64_t bits = slanted; bits;) {
        const uint32_t first = (uint32_t)__builtin_ctzll(bits) / TSR_LANES * TSR_LANES;
        find_spans(survey, 64 * word + first, tiles, shift, y, lefts + first, rights + first);
        bits &= ~((uint64_t)TSR_ALL_LANES << first);
    }
    for (uint64_t bits = slanted; bits; bits &= bits - 1) {
        const int i = __builtin_ctzll(bits);
        for (int32_t column = lefts[i]; column <= rights[i]; column++)
            rows->in_tile[column - tiles.left].words[word] |= bits & -bits;
    }
}

/* Moves to the row whose first pixel is at `y`, and returns a bit for each column that has
 * triangles. */
TSR_INLINE uint64_t rows_divide(tile_rows *rows, const triangle_survey *survey, box tiles,
                                int32_t shift, int32_t y)
{
    const bool has_one_row = survey->pixels.top >> shift == survey->pixels.bottom >> shift;
    const triangle_set in_row =
        has_one_row ? survey->kept
                    : overlapping(survey, survey->top, survey->bottom, y, y + (1 << shift) - 1);
    for (int32_t column = 0; column < box_width(tiles); column++)
        rows->in_tile[column] = set_intersect(in_row, rows->in_column[column]);
    for (uint32_t word = 0; word < 2; word++)
        add_spans(rows, survey, word, in_row.words[word] & survey->slanted.words[word], tiles,
                  shift, y);

    /* Scattered triangles leave most tiles empty, in a way that no branch would foresee. */
    uint64_t columns = 0;
    for (int32_t column = 0; column < box_width(tiles); column++)
        columns |= (uint64_t)!set_is_empty(rows->in_tile[column]) << column;
    return columns;
}

#endif
