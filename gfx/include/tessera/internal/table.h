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

/* Writes a vector's worth of rows from `first`. */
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

/* Copies a vector's worth of rows. */
TSR_INLINE void tsr_table_copy(float *table, size_t to, size_t from)
{
    const size_t step = TSR_LANES == 16 ? TSR_TABLE_ROWS : TSR_LANES;
    TSR_UNROLL
    for (size_t i = 0; i < 4 * step; i += step)
        tsr_vf_store(table + tsr_table_index(to, 0) + i,
                     tsr_vf_load(table + tsr_table_index(from, 0) + i));
}

/*
 * Lane n reads the row that byte `byte` of words[n] names. The byte holds twice the row's number,
 * because an address can scale an index by 8 and not by 16.
 */
TSR_INLINE void tsr_table_load(const float *table, const void *words, int byte, tsr_vf columns[4])
{
#if TSR_LANES == 16
    tsr_vi row = tsr_vi_shift_right(tsr_vi_load(words), 8 * byte + 1);
    tsr_vm upper = _mm512_test_epi32_mask((tsr_raw)row, (tsr_raw)tsr_vi_splat(32));
    TSR_UNROLL
    for (size_t c = 0; c < 4; c++) {
        const float *column = table + tsr_table_index(0, c);
        tsr_vf low =
            _mm512_permutex2var_ps(tsr_vf_load(column), (tsr_raw)row, tsr_vf_load(column + 16));
        tsr_vf high = _mm512_permutex2var_ps(tsr_vf_load(column + 32), (tsr_raw)row,
                                             tsr_vf_load(column + 48));
        columns[c] = tsr_vf_select(upper, high, low);
    }
#else
    const uint8_t *bytes = (const uint8_t *)words + byte;
#define TSR_ROW(lane) (table + (size_t)2 * bytes[(size_t)4 * (lane)])
    TSR_LOAD_ROWS(TSR_ROW, columns);
#undef TSR_ROW
#endif
}

#endif
