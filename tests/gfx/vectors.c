#include <tessera/shader.h>

#include "vectors.h"

/* The operands of one vector, as floats and as the same bits in integers. */
typedef struct lanes {
    tsr_vf a, b, c, d;
    tsr_vi i, j, k, l;
    const operands *in;
    uint32_t at;
} lanes;

TSR_INLINE lanes load_lanes(const operands *in, uint32_t at)
{
    return (lanes){tsr_vf_load(&in->a[at].f),
                   tsr_vf_load(&in->b[at].f),
                   tsr_vf_load(&in->c[at].f),
                   tsr_vf_load(&in->d[at].f),
                   tsr_vi_load(&in->a[at]),
                   tsr_vi_load(&in->b[at]),
                   tsr_vi_load(&in->c[at]),
                   tsr_vi_load(&in->d[at]),
                   in,
                   at};
}

TSR_INLINE tsr_vi truth(tsr_vm mask)
{
    return tsr_vi_select(mask, tsr_vi_splat(1), tsr_vi_splat(0));
}

/* ---- Operations that reach across lanes, arranged so that the width does not show ---- */

TSR_INLINE tsr_vi through_bits(lanes v)
{
    return truth(tsr_mask_from_bits(tsr_mask_bits(tsr_vi_less(v.i, v.j)) | ~TSR_ALL_LANES, 0));
}

TSR_INLINE tsr_vi load_rows(lanes v)
{
    uint32_t offsets[TSR_LANES];
    tsr_vi_store(offsets, v.i & 1023);
    tsr_vf c[4];
    tsr_load_rows(&v.in->b->f, offsets, c);
    return tsr_bits_of(c[0]) + 3 * tsr_bits_of(c[1]) + 5 * tsr_bits_of(c[2]) +
           7 * tsr_bits_of(c[3]);
}

TSR_INLINE tsr_vi store_rows(lanes v)
{
    float rows[5 * TSR_LANES];
    tsr_store_rows(rows, 5, (tsr_vf[]){v.a, v.b, v.c, v.d});
    tsr_vi sum = tsr_vi_splat(0);
    for (int32_t c = 0; c < 4; c++)
        sum = sum * 3 + tsr_gather(rows, tsr_lane_numbers() * 5 + c);
    return sum;
}

TSR_INLINE tsr_vi load_quads(lanes v)
{
    const size_t at = v.at % 1024;
    return tsr_load_quads(&v.in->a[at / 4 * 7 + at % 4], 7);
}

TSR_INLINE tsr_vi read_table(lanes v, uint32_t rows)
{
    float table[TSR_TABLE_FLOATS] = {0};
    for (uint32_t row = 0; row < rows; row += TSR_LANES) {
        const lanes own = load_lanes(v.in, 2000 + row);
        tsr_table_store(table, row, (tsr_vf[]){own.a, own.b, own.c, own.d});
    }
    uint32_t words[TSR_LANES];
    tsr_vi_store(words, v.i & (int32_t)((rows - 1) << 9 | 0xffff00ff));
    tsr_vf c[4];
    tsr_table_load(table, words, 1, c);
    return tsr_bits_of(c[0]) + 3 * tsr_bits_of(c[1]) + 5 * tsr_bits_of(c[2]) +
           7 * tsr_bits_of(c[3]);
}

/* Closes the odd values up, then puts each back in its lane. */
TSR_INLINE tsr_vi store_selected(lanes v)
{
    uint32_t closed[TSR_LANES], spread[TSR_LANES], used = 0;
    const uint32_t bits = tsr_mask_bits(tsr_vi_equal(v.i & 1, tsr_vi_splat(1)));
    const uint32_t count = tsr_store_selected(closed, bits, v.j);
    for (uint32_t lane = 0; lane < TSR_LANES; lane++)
        spread[lane] = (bits >> lane) & 1 ? closed[used++] : 0;
    return tsr_vi_load(spread) + (int32_t)(count - used);
}

/* Folds the run of 16 values that holds this vector. */
TSR_INLINE tsr_vi fold(lanes v)
{
    float lowest = 1000, highest = -1000;
    bool any = false, all = true;
    for (uint32_t at = v.at & ~15U; at <= (v.at | 15); at += TSR_LANES) {
        const tsr_vi small = (tsr_vi_load(&v.in->a[at]) >> 8 & 255) - 128;
        const float low = tsr_vf_lowest(tsr_to_vf(small)), high = tsr_vf_highest(tsr_to_vf(small));
        lowest = low < lowest ? low : lowest;
        highest = high > highest ? high : highest;
        any |= tsr_any(tsr_vi_less(small, tsr_vi_splat(-120)));
        all &= tsr_all(tsr_vi_less(small, tsr_vi_splat(120)));
    }
    return tsr_vi_splat((int32_t)(lowest * 4096 + highest * 4) + 2 * any + all);
}

/* ---- Operands brought into an operation's range ---- */

TSR_INLINE tsr_vf depth_sample(lanes v)
{
    static const float depths[] = {0, 1, 2, 3, 4, 5};
    return tsr_sample_depth(&(tsr_depth_surface){(float *)depths, 3, 2}, v.a, v.b);
}

/* Black and white columns, and a second level that is blue. */
TSR_INLINE tsr_vi level_sample(lanes v)
{
    static const uint32_t texels[] = {0, 0xffffff, 0, 0xffffff, 0xff};
    tsr_texture texture;
    tsr_texture_view(&texture, texels, 2, 2, 0);
    return tsr_sample_level(&texture, v.a, v.b, v.c);
}

/* A texture of random texels, read through a batch. The low bits of `j` choose the mip level. */
TSR_INLINE tsr_vi batch_sample(lanes v, bool batched)
{
    tsr_texture texture;
    tsr_texture_view(&texture, (const uint32_t *)v.in->d, 600, 4, 0);
    const tsr_vf u = tsr_to_vf(v.i >> 8) * 0x1p-21f, w = tsr_to_vf(v.k >> 8) * 0x1p-23f;
    const tsr_vi level = tsr_vi_min(v.j & 15, tsr_vi_splat((int32_t)v.at / 16 % 10)) << 24;
    if (!batched)
        return tsr_read_texture(&texture, u, w, level);
    tsr_texel_slot slot = {.u = tsr_bits_of(u), .v = tsr_bits_of(w), .level = level};
    tsr_read_slots(&texture, &slot, 1, false);
    return slot.color;
}

static const tsr_mat4 matrix = {{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16}};

#define ABC ((tsr_vf3){v.a, v.b, v.c})
#define BCD ((tsr_vf3){v.b, v.c, v.d})

#define OPERATIONS(FLOAT, INT)                                                                 \
    FLOAT(arithmetic, (v.a + v.b) * v.c - v.a / v.d)                                           \
    FLOAT(to_vf, tsr_to_vf(v.i))                                                               \
    FLOAT(min, tsr_vf_min(v.a, v.b))                                                           \
    FLOAT(max, tsr_vf_max(v.a, v.b))                                                           \
    FLOAT(sqrt, tsr_vf_sqrt(v.a))                                                              \
    FLOAT(abs, tsr_vf_abs(v.a))                                                                \
    FLOAT(clamp, tsr_vf_clamp(v.a, -2, 3))                                                     \
    FLOAT(mix, tsr_vf_mix(v.a, v.b, v.c))                                                      \
    FLOAT(nearest, tsr_vf_nearest(v.a))                                                        \
    FLOAT(select, tsr_vf_select(tsr_vf_less(v.a, v.b), v.c, v.d))                              \
    FLOAT(floor, tsr_vf_floor(v.a))                                                            \
    FLOAT(rough_rsqrt, tsr_vf_rough_rsqrt(v.a))                                                \
    FLOAT(rsqrt, tsr_vf_rsqrt(v.a))                                                            \
    FLOAT(exp2, tsr_vf_exp2(v.a))                                                              \
    FLOAT(log2, tsr_vf_log2(v.a))                                                              \
    FLOAT(sin, tsr_vf_sin(v.a))                                                                \
    FLOAT(cos, tsr_vf_cos(v.a))                                                                \
    FLOAT(dot, tsr_vf3_dot(tsr_vf3_add(ABC, BCD), tsr_vf3_sub(ABC, BCD)))                      \
    FLOAT(triple, tsr_vf3_dot(tsr_vf3_cross(ABC, BCD), tsr_vf3_splat((tsr_vec3){1, 10, 100}))) \
    FLOAT(normalize, tsr_vf3_normalize(ABC).x)                                                 \
    FLOAT(direction, tsr_transform_direction(&matrix, ABC).y)                                  \
    FLOAT(point, tsr_transform_point(&matrix, ABC).z + tsr_transform_point(&matrix, ABC).w)    \
    FLOAT(depth_sample, depth_sample(v))                                                       \
    INT(batch_sample, batch_sample(v, true))                                                   \
    INT(batch_error, batch_sample(v, true) ^ batch_sample(v, false))                           \
    INT(level_sample, level_sample(v))                                                         \
    INT(integers, ((v.i + v.j) * v.k - (v.l << 5)) ^ (~v.i >> 3 & (v.j | 9)))                  \
    INT(round, tsr_round_to_vi(v.a))                                                           \
    INT(int_min, tsr_vi_min(v.i, v.j))                                                         \
    INT(int_max, tsr_vi_max(v.i, v.j))                                                         \
    INT(shift_right, tsr_vi_shift_right(v.i, 7))                                               \
    INT(less, truth(tsr_vf_less(v.a, v.b)))                                                    \
    INT(less_equal, truth(tsr_vf_less_equal(v.a, v.b)))                                        \
    INT(equal, truth(tsr_vf_equal(v.a, v.b)))                                                  \
    INT(masks, truth((tsr_vi_less(v.i, v.j) & ~tsr_vi_equal(v.j, v.k)) ^                       \
                     (tsr_vi_less(v.k, v.l) | tsr_vi_equal(v.i, v.l))))                        \
    INT(halves_add, tsr_halves_add(v.i, v.j))                                                  \
    INT(halves_sub, tsr_halves_sub(v.i, v.j))                                                  \
    INT(halves_mul, tsr_halves_mul(v.i, v.j))                                                  \
    INT(halves_mul_high, tsr_halves_mul_high(v.i, v.j))                                        \
    INT(halves_high_twice, tsr_halves_high_twice(v.i))                                         \
    INT(halves_high_bytes, tsr_halves_high_bytes(v.i))                                         \
    INT(halves_dot, tsr_halves_dot(v.i, v.j))                                                  \
    INT(pack_bytes, tsr_pack_bytes(v.i, v.j >> 22, v.k >> 14, v.l >> 23))                      \
    INT(pack_color, tsr_pack_color((tsr_vcolor){v.a, v.b, v.c, v.d}))                          \
    INT(repack_color, tsr_pack_color(tsr_unpack_color(v.i)))                                   \
    INT(tint, tsr_tint(v.i, tsr_unpack_color(v.j)))                                            \
    INT(gather, tsr_gather(v.in->b, v.i >> 21))                                                \
    INT(short_table, read_table(v, 16))                                                        \
    INT(long_table, read_table(v, TSR_TABLE_ROWS))                                             \
    INT(through_bits, through_bits(v))                                                         \
    INT(load_rows, load_rows(v))                                                               \
    INT(store_rows, store_rows(v))                                                             \
    INT(load_quads, load_quads(v))                                                             \
    INT(integer_less_equal, truth(tsr_vi_less_equal(v.i & 3, v.j & 3)))                        \
    INT(else_nan, tsr_bits_of(tsr_vf_else_nan(tsr_vi_less(v.i, v.j), v.c)))                    \
    INT(store_selected, store_selected(v))                                                     \
    INT(fold, fold(v))

#define DEFINE_INT(name, result)                                     \
    static void run_##name(const operands *in, word *out)            \
    {                                                                \
        for (uint32_t at = 0; at < VECTOR_VALUES; at += TSR_LANES) { \
            const lanes v = load_lanes(in, at);                      \
            tsr_vi_store(&out[at], result);                          \
        }                                                            \
    }
#define DEFINE_FLOAT(name, result) DEFINE_INT(name, tsr_bits_of(result))
OPERATIONS(DEFINE_FLOAT, DEFINE_INT)

#define LIST_FLOAT(name, result) {#name, true, run_##name},
#define LIST_INT(name, result) {#name, false, run_##name},
const vector_operation TSR_PER_SIMD(operations)[] = {OPERATIONS(LIST_FLOAT, LIST_INT){0}};
