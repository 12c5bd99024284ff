/*
 * Multisampling shades a triangle once in a pixel, however many of the pixel's samples it owns.
 * Sample 0 is shaded in place. A later sample that shows the same triangle as an earlier one copies
 * its colour. The few that are left are gathered into full blocks, so that they waste no lanes.
 */
#include "multisample.h"

static bool samples_agree(const id_image *image, size_t block)
{
    tsr_vm agree = tsr_every_lane();
    FOR_EACH_VECTOR(lane) {
        const size_t word = word_of_block(block) + lane;
        TSR_UNROLL
        for (size_t s = 1; s < MAX_SAMPLES; s++)
            agree &=
                tsr_vi_equal(tsr_vi_load(image->ids[0] + word), tsr_vi_load(image->ids[s] + word));
    }
    return tsr_all(agree);
}

static struct repeats gather_block(gathered_samples *gathered,
                                   const uint32_t (*buffers)[BUFFER_WORDS], size_t block)
{
    uint32_t count = gathered->count;
    uint32_t same[MAX_SAMPLES - 1][MAX_SAMPLES - 1] = {{0}};

    FOR_EACH_VECTOR(lane) {
        tsr_vi pixel = tsr_lane_numbers() + (int32_t)lane;
        tsr_vi position = positions_in(block, lane) | (pixel + (int32_t)word_of_block(block)) << 16;
        tsr_vi ids[MAX_SAMPLES] = {tsr_vi_load(buffers[0] + word_of_block(block) + lane)};
        TSR_UNROLL
        for (size_t s = 1; s < MAX_SAMPLES; s++) {
            ids[s] = tsr_vi_load(buffers[s] + word_of_block(block) + lane);
            uint32_t known = tsr_mask_bits(tsr_vi_equal(ids[s], tsr_vi_splat(0)));
            TSR_UNROLL
            for (size_t earlier = 0; earlier < s; earlier++) {
                uint32_t bits = tsr_mask_bits(tsr_vi_equal(ids[s], ids[earlier]));
                same[s - 1][earlier] |= bits << lane;
                known |= bits;
            }
            uint32_t fresh = known ^ TSR_ALL_LANES;
            tsr_store_selected(gathered->positions + count, fresh,
                               position + (int32_t)(s * BUFFER_WORDS << 16));
            count += tsr_store_selected(gathered->ids + count, fresh, ids[s]);
        }
    }
    gathered->count = count;

    struct repeats repeats;
    TSR_UNROLL
    for (size_t i = 0; i < 9; i++)
        repeats.same[i / 3][i % 3] = (uint16_t)same[i / 3][i % 3];
    return repeats;
}

void find_split_blocks(gathered_samples *gathered, const id_image *image, color_buffer *colors)
{
    uint32_t split = 0;
    for (uint32_t i = 0; i < image->block_count; i++) {
        colors->split_blocks[split] = image->blocks[i];
        split += !samples_agree(image, image->blocks[i]);
    }
    colors->split_count = split;
    for (uint32_t i = 0; i < split; i++)
        copy_first_sample(colors, colors->split_blocks[i]); /* The background, so far. */
    gathered->end_split = 0;
}

uint32_t gather_samples(gathered_samples *gathered, const id_image *image,
                        const color_buffer *colors)
{
    const uint32_t room = (MOST_GATHERED_BLOCKS - (MAX_SAMPLES - 1)) * TSR_BLOCK_PIXELS;
    uint32_t i = gathered->first_split = gathered->end_split;
    for (gathered->count = 0; i < colors->split_count && gathered->count <= room; i++)
        gathered->repeats[i] = gather_block(gathered, image->ids, colors->split_blocks[i]);
    gathered->end_split = i;
    zero_bytes(gathered->ids + gathered->count, TSR_BLOCK_PIXELS * sizeof *gathered->ids);
    return divide_up(gathered->count, TSR_BLOCK_PIXELS);
}

static void copy_repeats(uint32_t *block, const struct repeats *repeats)
{
    FOR_EACH_VECTOR(lane) {
        uint32_t *words = block + lane;
        tsr_vi colors[MAX_SAMPLES] = {tsr_vi_load(words)};
        TSR_UNROLL
        for (size_t s = 1; s < MAX_SAMPLES; s++) {
            colors[s] = tsr_vi_load(words + s * BUFFER_WORDS);
            TSR_UNROLL
            for (size_t earlier = 0; earlier < s; earlier++)
                colors[s] = tsr_vi_select(tsr_mask_from_bits(repeats->same[s - 1][earlier], lane),
                                          colors[earlier], colors[s]);
            tsr_vi_store(words + s * BUFFER_WORDS, colors[s]);
        }
    }
}

void scatter_samples(const gathered_samples *gathered, color_buffer *colors)
{
    const uint32_t *shaded = colors->words + word_of_block(TSR_FIRST_GATHERED_BLOCK);
    for (uint32_t i = 0, end = gathered->count; i < end; i++)
        colors->words[gathered->positions[i] >> 16] = shaded[i];
    for (uint32_t i = gathered->first_split; i < gathered->end_split; i++)
        copy_repeats(colors->words + word_of_block(colors->split_blocks[i]), &gathered->repeats[i]);
}
