/*
 * Clears tiles that no triangle touches. They need no buffers, so the targets' rows are filled
 * directly, at the speed of memset.
 */
#include "state.h"
#include "surfaces.h"

static void fill_words(void *words, uint32_t value, size_t count)
{
    uint8_t *bytes = words;
    for (; count >= TSR_LANES; count -= TSR_LANES, bytes += sizeof(tsr_vi))
        tsr_vi_store(bytes, tsr_vi_splat((int32_t)value));
    for (; count > 0; count--, bytes += sizeof value)
        copy_bytes(bytes, &value, sizeof value);
}

/* The CPU cannot guess where the next rows begin, so it is told. */
static void fill_rows(const tsr_surface *target, box pixels, uint32_t value)
{
    const size_t pitch = pitch_of(target), width = (size_t)box_width(pixels);
    uint8_t *row = tsr_surface_at(target, (uint32_t)pixels.left, (uint32_t)pixels.top);
    for (int32_t y = 0; y < box_height(pixels); y++) {
        uint8_t *line = row + (size_t)y * pitch;
        const size_t ahead = y + 2 < box_height(pixels) ? 2 * pitch : 0;
        for (size_t i = 0; i < width / 16; i++, line += 64) {
            fetch_for_writing(line + ahead);
            FOR_EACH_VECTOR(lane)
                tsr_vi_store(line + 4 * lane, tsr_vi_splat((int32_t)value));
        }
        fill_words(line, value, width % 16);
    }
}

static void clear_pixels(merge_stage *merge, const tsr_surface *target, box pixels, uint32_t value)
{
    merge->context.stats->target_bytes += 4ULL * box_area(pixels);
    if (tsr_surface_is_native(target)) {
        fill_rows(target, pixels, value);
        return;
    }
    uint32_t row[TSR_CELL_SIZE];
    fill_words(row, value, TSR_CELL_SIZE);
    for (uint32_t y = (uint32_t)pixels.top; y <= (uint32_t)pixels.bottom; y++) {
        for (int32_t x = pixels.left; x <= pixels.right; x += TSR_CELL_SIZE)
            tsr_surface_write(target, (uint32_t)x, y, row,
                              (uint32_t)MIN(pixels.right + 1 - x, TSR_CELL_SIZE));
    }
}

void merge_clear_tiles(merge_stage *merge, box tiles)
{
    const tsr_pass *pass = merge->context.plan->pass;
    const box pixels = pixels_of_tiles(merge->context.plan, tiles);
    if (pass->color.pixels && !pass->load_color)
        clear_pixels(merge, &pass->color, pixels, pass->clear_color);
    if (pass->depth.values && !pass->load_depth) {
        const tsr_surface depth = depth_as_surface(&pass->depth);
        clear_pixels(merge, &depth, pixels, FAR_DEPTH_BITS);
    }
    for (int32_t y = pixels.top; pass->stencil.values && !pass->load_stencil && y <= pixels.bottom;
         y++)
        __builtin_memset(pass->stencil.values + (size_t)y * pass->stencil.width + pixels.left,
                         pass->clear_stencil, (size_t)box_width(pixels));
}
