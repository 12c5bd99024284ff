/* The arithmetic of blending, on two channels at a time: one in each half of a lane. */
#include "tile.h"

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
    tsr_vi sum = divide_by_255(own) + behind;
    return (sum | tsr_halves_sub(tsr_vi_splat(0), tsr_halves_high_bytes(sum))) & LOW_BYTES;
}

/* With `one_color`, every pixel has `color` in place of the batch's. */
TSR_INLINE void blend_all(tile_state *tile, const tsr_pixel_batch *batch, bool one_color,
                          uint32_t color, bool additive)
{
    const uint32_t *shaded = batch->colors;
    const blend_terms shared = terms_of(tsr_vi_splat((int32_t)color));
    uint32_t *colors = tile->colors + first_word(tile->first_sample, 0);
    for (const tsr_span *span = batch->spans, *end = span + batch->span_count; span < end; span++) {
        const uint32_t pixels = span->pixels;
        const size_t word = first_word(0, span->block);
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

static bool is_additive(const tsr_pixel_batch *batch)
{
    return batch->draw->material->alpha_mode == TSR_ALPHA_ADD;
}

void blend_spans(tile_state *tile, const tsr_pixel_batch *batch)
{
    if (is_additive(batch))
        blend_all(tile, batch, false, 0, true);
    else
        blend_all(tile, batch, false, 0, false);
}

void blend_color(tile_state *tile, const tsr_pixel_batch *batch, uint32_t color)
{
    if (is_additive(batch))
        blend_all(tile, batch, true, color, true);
    else
        blend_all(tile, batch, true, color, false);
}
