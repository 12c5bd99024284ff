/*
 * The alpha test. It receives blocks of masked triangles that have passed the depth test, and runs
 * the shader's coverage function on them. This is the one piece of shading that cannot be deferred,
 * because what it discards must not hide anything.
 */
#include "state.h"

/* Clears the bits of the pixels that the shader discards. */
static void test_blocks(shade_stage *shade, tsr_covered_block *blocks, uint32_t count,
                        const uint32_t *offsets)
{
    tsr_pixel_batch batch = batch_of(shade, blocks, count);
    batch.offsets = offsets;
    batch.positions = shade->masked_positions;
    shade->cluster->program->coverage(&batch);
}

/* The same for sparse blocks, such as those of distant leaves: it gathers their pixels first. */
static void test_gathered(shade_stage *shade, tsr_covered_block *blocks, uint32_t count)
{
    /* Above x and y, byte 2 says which of `blocks` a pixel is from, and byte 3 which pixel. */
    uint32_t *positions = shade->masked_positions;
    uint32_t total = 0;
    for (uint32_t i = 0; i < count; i++) {
        const tsr_covered_block own = blocks[i];
        FOR_EACH_VECTOR(lane) {
            const tsr_vi pixel = tsr_lane_numbers() + (int32_t)lane;
            const tsr_vi position =
                positions_in(own.block, lane) | pixel << 24 | (int32_t)(i << 16);
            tsr_vi_store(shade->offsets + total, tsr_vi_splat((int32_t)own.offset));
            total += tsr_store_selected(positions + total, own.pixels >> lane, position);
        }
        blocks[i].pixels = 0;
    }
    zero_bytes(positions + total, TSR_BLOCK_PIXELS * sizeof *positions);
    zero_bytes(shade->offsets + total, TSR_BLOCK_PIXELS * sizeof *shade->offsets);

    tsr_covered_block *gathered = shade->blocks;
    const uint32_t gathered_count = divide_up(total, TSR_BLOCK_PIXELS);
    for (uint32_t i = 0; i < gathered_count; i++)
        gathered[i] = (tsr_covered_block){(uint16_t)(TSR_FIRST_GATHERED_BLOCK + i), 0xffff, 0};
    test_blocks(shade, gathered, gathered_count, shade->offsets);

    for (uint32_t i = 0; i < total; i++) {
        const uint32_t kept = (gathered[i / TSR_BLOCK_PIXELS].pixels >> i % TSR_BLOCK_PIXELS) & 1;
        blocks[positions[i] >> 16 & 0xff].pixels |= (uint16_t)(kept << (positions[i] >> 24));
    }
}

void shade_masked(shade_stage *shade, block_list *list)
{
    const uint32_t most = 2 * MIXED_BATCH; /* Half full, these gather into one batch. */
    for (uint32_t done = 0; done < list->count; done += most) {
        tsr_covered_block *blocks = list->blocks + done;
        const uint32_t count = MIN(list->count - done, most);
        uint32_t pixels = 0;
        for (uint32_t i = 0; i < count; i++)
            pixels += count_bits(blocks[i].pixels);

        /* Gathering costs more than it saves on a shader that reads no texture. */
        if (TSR_LANES > 1 && shade->cluster->state.material->texture &&
            pixels < count * TSR_BLOCK_PIXELS / 3)
            test_gathered(shade, blocks, count);
        else
            test_blocks(shade, blocks, count, NULL);
    }
}
