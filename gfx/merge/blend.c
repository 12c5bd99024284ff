/*
 * Blending. It receives shaded fragments, already in order from far to near, and lays them over the
 * tile's colours. It works on two channels at a time, one in each 16-bit half of a lane, and rounds
 * exactly as the reference does.
 */
#include "../base/light_blend.h"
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

TSR_INLINE void blend_block(uint32_t *colors, const blend_terms terms[TSR_BLOCK_VECTORS],
                            uint32_t pixels, bool additive)
{
    tsr_vi behind[TSR_BLOCK_VECTORS], blended[TSR_BLOCK_VECTORS];
    FOR_EACH_VECTOR(lane) {
        const blend_terms own = terms[lane / TSR_LANES];
        const tsr_vi old = behind[lane / TSR_LANES] = tsr_vi_load(colors + lane);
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
        tsr_vi_store(colors + lane, blended[lane / TSR_LANES]);
}

/* A block stays unsplit while every fragment covers all of its pixel's samples or none. */
TSR_INLINE void blend_samples(color_buffer *colors, tsr_covered_block covered, uint64_t samples,
                              const blend_terms terms[TSR_BLOCK_VECTORS], bool additive)
{
    uint32_t *first = colors->words + word_of_block(covered.block);
    if (!colors->is_split[covered.block] && samples == covered.pixels * 0x0001000100010001ULL) {
        blend_block(first, terms, covered.pixels, additive);
        return;
    }
    split_block(colors, covered.block);
    for (size_t s = 0; s < MAX_SAMPLES; s++)
        blend_block(first + s * BUFFER_WORDS, terms, (uint16_t)(samples >> 16 * s), additive);
}

/* The last three arguments are constants in each copy of the loop. */
TSR_INLINE void blend_all(color_buffer *colors, uint32_t sample, shaded_fragments fragments,
                          bool all_samples, bool flat, bool additive)
{
    uint32_t *buffer = colors->words + sample * BUFFER_WORDS;
    for (size_t i = 0; i < fragments.block_count; i++) {
        const tsr_covered_block covered = fragments.blocks[i];
        blend_terms terms[TSR_BLOCK_VECTORS];
        FOR_EACH_VECTOR(lane)
            terms[lane / TSR_LANES] =
                terms_of(flat ? tsr_vi_splat((int32_t)fragments.colors[covered.offset])
                              : tsr_vi_load(fragments.colors + word_of_block(i) + lane));
        if (all_samples)
            blend_samples(colors, covered, fragments.samples[i], terms, additive);
        else
            blend_block(buffer + word_of_block(covered.block), terms, covered.pixels, additive);
    }
}

TSR_INLINE void blend_in_mode(color_buffer *colors, uint32_t sample,
                              const shaded_fragments *fragments, bool additive)
{
    if (fragments->samples)
        blend_all(colors, sample, *fragments, true, fragments->is_flat, additive);
    else if (fragments->is_flat)
        blend_all(colors, sample, *fragments, false, true, additive);
    else
        blend_all(colors, sample, *fragments, false, false, additive);
}

static void blend_block_as_light(uint32_t *colors, const uint32_t *own, bool flat, uint32_t pixels,
                                 bool additive)
{
    for (uint32_t lane = 0; lane < TSR_BLOCK_PIXELS; lane += TSR_LANES) {
        if (!(pixels >> lane & TSR_ALL_LANES))
            continue;
        const tsr_vi behind = tsr_vi_load(colors + lane);
        const tsr_vi color = flat ? tsr_vi_splat((int32_t)*own) : tsr_vi_load(own + lane);
        tsr_vi_store(colors + lane, tsr_vi_select(tsr_mask_from_bits(pixels, lane),
                                                  blend_as_light(color, behind, additive), behind));
    }
}

static __attribute__((noinline)) void blend_all_as_light(color_buffer *colors, uint32_t sample,
                                                         const shaded_fragments *fragments)
{
    const bool flat = fragments->is_flat, additive = fragments->alpha_mode == TSR_ALPHA_ADD;
    for (size_t i = 0; i < fragments->block_count; i++) {
        const tsr_covered_block covered = fragments->blocks[i];
        const uint32_t *own = fragments->colors + (flat ? covered.offset : word_of_block(i));
        uint64_t samples = (uint64_t)covered.pixels << 16 * sample;
        if (fragments->samples &&
            (colors->is_split[covered.block] ||
             fragments->samples[i] != covered.pixels * 0x0001000100010001ULL)) {
            split_block(colors, covered.block);
            samples = fragments->samples[i];
        }
        for (size_t s = 0; s < MAX_SAMPLES; s++)
            blend_block_as_light(colors->words + s * BUFFER_WORDS + word_of_block(covered.block),
                                 own, flat, (uint16_t)(samples >> 16 * s), additive);
    }
}

void merge_blend(merge_stage *merge, uint32_t sample, const shaded_fragments *fragments)
{
    if (merge->context.plan->samples > 1 && !fragments->samples) {
        for (uint32_t i = 0; i < fragments->block_count; i++)
            split_block(&merge->colors, fragments->blocks[i].block);
    }
    if (fragments->in_linear_light)
        blend_all_as_light(&merge->colors, fragments->samples ? 0 : sample, fragments);
    else if (fragments->alpha_mode == TSR_ALPHA_ADD)
        blend_in_mode(&merge->colors, sample, fragments, true);
    else
        blend_in_mode(&merge->colors, sample, fragments, false);
}
