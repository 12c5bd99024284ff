/*
 * Blending. It receives shaded fragments, already in order from far to near, and lays them over the
 * tile's colours. It works on two channels at a time, one in each 16-bit half of a lane, and rounds
 * exactly as the reference does.
 */
#include "resolve.h"

#define LOW_BYTES 0x00ff00ff

/* Each channel becomes round((own + behind x kept) / 255). */
typedef struct blend_terms {
    tsr_vi rb, ag, kept;
} blend_terms;

TSR_INLINE blend_terms terms_of(tsr_vi color)
{
    const tsr_vi ag = tsr_halves_high_bytes(color), half = tsr_vi_splat(0x00800080);
    const tsr_vi alpha = tsr_halves_high_twice(ag);
    return (blend_terms){tsr_halves_add(tsr_halves_mul(color & LOW_BYTES, alpha), half),
                         tsr_halves_add(tsr_halves_mul(ag | 0x00ff0000, alpha), half),
                         alpha ^ LOW_BYTES};
}

/* For an x that has 128 added, this rounds exactly. */
TSR_INLINE tsr_vi divide_by_255(tsr_vi x)
{
    return tsr_halves_mul_high(x, tsr_vi_splat(0x01010101));
}

TSR_INLINE tsr_vi blend_halves(tsr_vi own, tsr_vi behind, tsr_vi kept, bool additive)
{
    if (!additive)
        return divide_by_255(tsr_halves_add(own, tsr_halves_mul(behind, kept)));
    /* A half that has passed 255 has its high byte set, which makes a mask that saturates it. */
    tsr_vi sum = divide_by_255(own) + behind;
    return (sum | tsr_halves_sub(tsr_vi_splat(0), tsr_halves_high_bytes(sum))) & LOW_BYTES;
}

/* `one_color` and `additive` are constants in each copy of the loop. */
TSR_INLINE void blend_all(uint32_t *colors, const shaded_fragments *fragments, bool one_color,
                          bool additive)
{
    const uint32_t *shaded = fragments->colors;
    const blend_terms shared = terms_of(tsr_vi_splat((int32_t)fragments->color));
    const tsr_covered_block *end = fragments->blocks + fragments->block_count;
    for (const tsr_covered_block *covered = fragments->blocks; covered < end; covered++) {
        const uint32_t pixels = covered->pixels;
        const size_t word = word_of_block(covered->block);
        tsr_vi behind[TSR_BLOCK_VECTORS], blended[TSR_BLOCK_VECTORS];
        FOR_EACH_VECTOR(lane) {
            const blend_terms own =
                one_color ? shared : terms_of(tsr_vi_load(shaded + word + lane));
            const tsr_vi old = behind[lane / TSR_LANES] = tsr_vi_load(colors + word + lane);
            blended[lane / TSR_LANES] =
                blend_halves(own.rb, old & LOW_BYTES, own.kept, additive) |
                blend_halves(own.ag, tsr_halves_high_bytes(old), own.kept, additive) << 8;
        }
        if (pixels != 0xffff) {
            FOR_EACH_VECTOR(lane)
                blended[lane / TSR_LANES] =
                    tsr_vi_select(tsr_mask_from_bits(pixels, lane), blended[lane / TSR_LANES],
                                  behind[lane / TSR_LANES]);
        }
        FOR_EACH_VECTOR(lane)
            tsr_vi_store(colors + word + lane, blended[lane / TSR_LANES]);
    }
}

void merge_blend(merge_stage *merge, uint32_t sample, const shaded_fragments *fragments)
{
    if (merge->context.plan->samples > 1 &&
        merge->colors.split_count < merge->context.tile->block_count)
        split_all_blocks(merge);

    uint32_t *colors = merge->colors.words + sample * BUFFER_WORDS;
    const bool additive = fragments->alpha_mode == TSR_ALPHA_ADD;
    if (fragments->colors && additive)
        blend_all(colors, fragments, false, true);
    else if (fragments->colors)
        blend_all(colors, fragments, false, false);
    else if (additive)
        blend_all(colors, fragments, true, true);
    else
        blend_all(colors, fragments, true, false);
}
