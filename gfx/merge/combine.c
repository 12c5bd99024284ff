/*
 * A pipeline's blend factors, equations, logic operations and write mask. Every factor is the same
 * few ANDs and ORs with other masks, so no loop has to choose one. The commonest get a copy of the
 * loop in which the masks are constants.
 */
#include "../pass/defaults.h"
#include "resolve.h"

#define LOW_BYTES 0x00ff00ff
#define ALPHA 0xff000000

/* For each byte of a factor: what it is made of, and whether it is then taken from 255. */
typedef struct factor_masks {
    uint32_t source, target, source_alpha, target_alpha, saturated, flipped;
} factor_masks;

typedef struct combiner {
    factor_masks of_source, of_target;
    tsr_equation equation;
    tsr_logic logic;
    uint32_t kept_bits;
} combiner;

TSR_INLINE factor_masks add_factor(factor_masks masks, tsr_factor factor, uint32_t constant,
                                   uint32_t bytes)
{
    const bool is_flipped = (factor - TSR_FACTOR_ZERO) % 2;
    const tsr_factor plain = factor - is_flipped;
    masks.source |= plain == TSR_FACTOR_SOURCE_COLOR ? bytes : 0;
    masks.target |= plain == TSR_FACTOR_TARGET_COLOR ? bytes : 0;
    masks.source_alpha |= plain == TSR_FACTOR_SOURCE_ALPHA ? bytes : 0;
    masks.target_alpha |= plain == TSR_FACTOR_TARGET_ALPHA ? bytes : 0;
    masks.saturated |= plain == TSR_FACTOR_SOURCE_ALPHA_SATURATE ? bytes & ~ALPHA : 0;
    const uint32_t fixed = plain == TSR_FACTOR_CONSTANT_COLOR   ? constant
                           : plain == TSR_FACTOR_CONSTANT_ALPHA ? (constant >> 24) * 0x01010101
                           : plain == TSR_FACTOR_SOURCE_ALPHA_SATURATE ? ALPHA
                                                                       : 0;
    masks.flipped |= (is_flipped ? ~fixed : fixed) & bytes;
    return masks;
}

TSR_INLINE factor_masks masks_of(tsr_factor color, tsr_factor alpha, uint32_t constant)
{
    return add_factor(add_factor((factor_masks){0}, color, constant, ~ALPHA), alpha, constant,
                      ALPHA);
}

/* The even bytes of a colour and its odd ones, each in a 16-bit half. */
typedef struct channels {
    tsr_vi even, odd;
} channels;

TSR_INLINE channels channels_of(tsr_vi color)
{
    return (channels){color & LOW_BYTES, tsr_halves_high_bytes(color)};
}

/* One half of a colour times its factor, rounded. `shift` is 0 for the even bytes and 8 for the
 * odd. */
TSR_INLINE tsr_vi term(const factor_masks *masks, int shift, tsr_vi own, channels source,
                       channels target)
{
#define MASK(name) ((int32_t)(masks->name >> shift) & LOW_BYTES)
    const tsr_vi source_alpha = tsr_halves_high_twice(source.odd);
    const tsr_vi target_alpha = tsr_halves_high_twice(target.odd);
    const tsr_vi factor = ((shift ? source.odd : source.even) & MASK(source)) |
                          ((shift ? target.odd : target.even) & MASK(target)) |
                          (source_alpha & MASK(source_alpha)) |
                          (target_alpha & MASK(target_alpha)) |
                          (tsr_vi_min(source_alpha, target_alpha ^ LOW_BYTES) & MASK(saturated));
    const tsr_vi product = tsr_halves_mul(own, factor ^ MASK(flipped));
#undef MASK
    return tsr_halves_mul_high(tsr_halves_add(product, tsr_vi_splat(0x00800080)),
                               tsr_vi_splat(0x01010101));
}

/* a - b, or 0. The ninth bit of each half is left only where there was no need to borrow it. */
TSR_INLINE tsr_vi excess(tsr_vi a, tsr_vi b)
{
    const tsr_vi difference = (a | 0x01000100) - b;
    return difference & tsr_halves_sub(tsr_vi_splat(0), tsr_halves_high_bytes(difference)) &
           LOW_BYTES;
}

TSR_INLINE tsr_vi blend_half(const combiner *how, int shift, channels source, channels target)
{
    const tsr_vi s = shift ? source.odd : source.even, t = shift ? target.odd : target.even;
    if (how->equation >= TSR_EQUATION_MIN)
        return how->equation == TSR_EQUATION_MIN ? s - excess(s, t) : t + excess(s, t);
    const tsr_vi a = term(&how->of_source, shift, s, source, target);
    const tsr_vi b = term(&how->of_target, shift, t, source, target);
    if (how->equation != TSR_EQUATION_ADD)
        return how->equation == TSR_EQUATION_SUBTRACT ? excess(a, b) : excess(b, a);
    return ((a + b) | tsr_halves_sub(tsr_vi_splat(0), tsr_halves_high_bytes(a + b))) & LOW_BYTES;
}

TSR_INLINE tsr_vi combine(const combiner *how, tsr_vi source, tsr_vi target)
{
    if (how->logic) {
        const int32_t table = (int32_t)how->logic - TSR_LOGIC_CLEAR;
        return (source & target & -(table & 1)) | (source & ~target & -(table >> 1 & 1)) |
               (~source & target & -(table >> 2 & 1)) | (~source & ~target & -(table >> 3));
    }
    const channels s = channels_of(source), t = channels_of(target);
    return blend_half(how, 0, s, t) | blend_half(how, 8, s, t) << 8;
}

TSR_INLINE void combine_block(const combiner *how, uint32_t *colors, const uint32_t *own,
                              bool is_flat, uint32_t pixels)
{
    FOR_EACH_VECTOR(lane) {
        const tsr_vi old = tsr_vi_load(colors + lane);
        const tsr_vi result =
            combine(how, is_flat ? broadcast_word(own) : tsr_vi_load(own + lane), old);
        tsr_vi_store(colors + lane,
                     tsr_vi_select(tsr_mask_from_bits(pixels, lane),
                                   result ^ ((result ^ old) & (int32_t)how->kept_bits), old));
    }
}

TSR_INLINE void combine_all(color_buffer *colors, shaded_fragments fragments, combiner how)
{
    for (size_t i = 0; i < fragments.block_count; i++) {
        const tsr_covered_block covered = fragments.blocks[i];
        const uint32_t *own =
            fragments.colors + (fragments.is_flat ? covered.offset : word_of_block(i));
        uint32_t *target = colors->words + word_of_block(covered.block);
        uint64_t samples = covered.pixels;
        if (fragments.samples && (colors->is_split[covered.block] ||
                                  fragments.samples[i] != samples * 0x0001000100010001ULL)) {
            split_block(colors, covered.block);
            samples = fragments.samples[i];
        }
        for (; samples; samples >>= 16, target += BUFFER_WORDS)
            combine_block(&how, target, own, fragments.is_flat, (uint16_t)samples);
    }
}

TSR_INLINE combiner adding(tsr_factor source, tsr_factor target)
{
    return (combiner){masks_of(source, source, 0), .of_target = masks_of(target, target, 0)};
}

void merge_combine(merge_stage *merge, const shaded_fragments *fragments,
                   const tsr_pipeline *pipeline)
{
    const tsr_factor alpha = TSR_FACTOR_SOURCE_ALPHA, rest = TSR_FACTOR_ONE_MINUS_SOURCE_ALPHA;
    const bool has_copies = TSR_LANES > 1 && !pipeline->kept_bits;
    color_buffer *colors = &merge->colors;
    if (has_copies && blends_with(pipeline, TSR_FACTOR_ONE, TSR_FACTOR_ZERO)) {
        combine_all(colors, *fragments, (combiner){.logic = TSR_LOGIC_COPY});
    } else if (has_copies && blends_with(pipeline, alpha, rest)) {
        combine_all(colors, *fragments, adding(alpha, rest));
    } else if (has_copies && blends_with(pipeline, alpha, TSR_FACTOR_ONE)) {
        combine_all(colors, *fragments, adding(alpha, TSR_FACTOR_ONE));
    } else {
        const tsr_blend blend = blend_of(pipeline);
        combine_all(colors, *fragments,
                    (combiner){masks_of(blend.source, blend.source_alpha, blend.constant),
                               masks_of(blend.target, blend.target_alpha, blend.constant),
                               blend.equation, pipeline->logic, pipeline->kept_bits});
    }
}
