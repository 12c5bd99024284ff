/*
 * NOT PART OF THE API: small tables whose rows are four floats, read a row to a lane. AVX-512 keeps
 * each column together and permutes it in registers. The others keep each row together, load it
 * whole, and transpose. Either is several times as fast as a gather.
 */
#ifndef TESSERA_INTERNAL_TABLE_H
#define TESSERA_INTERNAL_TABLE_H

#include "../simd.h"

#define TSR_TABLE_ROWS 64
#define TSR_TABLE_FLOATS (4 * TSR_TABLE_ROWS)

TSR_INLINE size_t tsr_table_index(size_t row, size_t column)
{
    return TSR_LANES == 16 ? column * TSR_TABLE_ROWS + row : row * 4 + column;
}

/* Writes rows from `first`, a multiple of TSR_LANES. */
TSR_INLINE void tsr_table_store(float *table, size_t first, const tsr_vf columns[4])
{
#if TSR_LANES == 16
    TSR_UNROLL
    for (size_t column = 0; column < 4; column++)
        tsr_vf_store(table + tsr_table_index(first, column), columns[column]);
#else
    tsr_store_rows(table + tsr_table_index(first, 0), 4, columns);
#endif
}

/* Lane n reads the row that byte `byte` of words[n] names. That must be below `rows`: 16 or 64. */
TSR_INLINE void tsr_table_load(const float *table, uint32_t rows, const void *words, int byte,
                               tsr_vf columns[4])
{
#if TSR_LANES == 16
    tsr_vi row = tsr_vi_shift_right(tsr_vi_load(words), 8 * byte);
    tsr_vm upper = _mm512_test_epi32_mask((tsr_raw)row, (tsr_raw)tsr_vi_splat(32));
    TSR_UNROLL
    for (size_t c = 0; c < 4; c++) {
        const float *column = table + tsr_table_index(0, c);
        if (rows <= 16) {
            columns[c] = _mm512_permutexvar_ps((tsr_raw)row, tsr_vf_load(column));
            continue;
        }
        tsr_vf low =
            _mm512_permutex2var_ps(tsr_vf_load(column), (tsr_raw)row, tsr_vf_load(column + 16));
        tsr_vf high = _mm512_permutex2var_ps(tsr_vf_load(column + 32), (tsr_raw)row,
                                             tsr_vf_load(column + 48));
        columns[c] = tsr_vf_select(upper, high, low);
    }
#else
    (void)rows;
    uint32_t offsets[TSR_LANES];
    TSR_UNROLL
    for (size_t lane = 0; lane < TSR_LANES; lane++)
        offsets[lane] = 4U * ((const uint8_t *)words)[4 * lane + (size_t)byte];
    tsr_load_rows(table, offsets, columns);
#endif
}

#endif
