/*
 * Moves a tile between the rows of the caller's targets and the blocks of its own buffers. Each
 * pixel is read at most once and written once, however many triangles it had. That is the memory
 * traffic that tiling saves.
 */
#include "resolve.h"
#include "surfaces.h"

memory_rows merge_target_rows(const pass_plan *plan, box tiles)
{
    const tsr_pass *pass = plan->pass;
    const tsr_surface target = pass->color.pixels ? pass->color : depth_as_surface(&pass->depth);
    const box pixels = pixels_of_tiles(plan, tiles);
    const uint8_t *first = tsr_surface_at(&target, (uint32_t)pixels.left, (uint32_t)pixels.top);
    const uint8_t *last = tsr_surface_at(&target, (uint32_t)pixels.right, (uint32_t)pixels.top);
    return (memory_rows){first, (size_t)(last - first), pitch_of(&target), 0,
                         (uint32_t)box_height(pixels)};
}

static void load_buffer(merge_stage *merge, void *buffer, const tsr_surface *target)
{
    const tile_area *tile = merge->context.tile;
    const box pixels = tile->pixels;
    uint32_t row[TSR_CELL_SIZE] = {0};
    for (int32_t y = pixels.top; y <= pixels.bottom; y++) {
        tsr_surface_read(target, (uint32_t)(tile->cell_x + pixels.left),
                         (uint32_t)(tile->cell_y + y), row + pixels.left,
                         (uint32_t)box_width(pixels));
        for (int32_t x = pixels.left & ~3; x <= pixels.right; x += 4)
            copy_bytes((uint32_t *)buffer + word_of_pixel(x, y), row + x, 4 * sizeof *row);
    }
    merge->context.stats->target_bytes += 4ULL * box_area(pixels);
}

const float *merge_load_depth(merge_stage *merge)
{
    const tsr_surface target = depth_as_surface(&merge->context.plan->pass->depth);
    load_buffer(merge, merge->loaded_depth, &target);
    return merge->loaded_depth;
}

color_buffer *merge_begin_colors(merge_stage *merge, uint32_t filled_regions)
{
    const tsr_pass *pass = merge->context.plan->pass;
    color_buffer *colors = &merge->colors;
    colors->split_count = 0;
    if (pass->load_color) {
        load_buffer(merge, colors->words, &pass->color);
        return colors;
    }
    for (uint32_t bits = merge->context.tile->regions & ~filled_regions; bits; bits &= bits - 1)
        fill_region(colors->words, (uint32_t)__builtin_ctz(bits), pass->clear_color);
    return colors;
}

color_buffer *merge_colors(merge_stage *merge)
{
    return &merge->colors;
}

/* Writes a whole row of the cell. */
TSR_INLINE void write_row(const void *buffer, int32_t y, void *row)
{
    TSR_UNROLL
    for (int32_t x = 0; x < TSR_CELL_SIZE; x += TSR_LANES)
        tsr_vi_store(
            (uint8_t *)row + (size_t)4 * (size_t)x,
            tsr_load_quads((const uint32_t *)buffer + word_of_pixel(0, y) + word_of_pixel(x, 0),
                           TSR_BLOCK_PIXELS));
}

static void store_buffer(merge_stage *merge, const void *buffer, const tsr_surface *target)
{
    const tile_area *tile = merge->context.tile;
    const box pixels = tile->pixels;
    const uint32_t x = (uint32_t)(tile->cell_x + pixels.left);
    const uint32_t top = (uint32_t)(tile->cell_y + pixels.top);
    merge->context.stats->target_bytes += 4ULL * box_area(pixels);

    if (box_width(pixels) == TSR_CELL_SIZE && tsr_surface_is_native(target)) {
        uint8_t *row = tsr_surface_at(target, x, top);
        const size_t pitch = pitch_of(target);
        for (int32_t y = 0; y < box_height(pixels); y++)
            write_row(buffer, pixels.top + y, row + (size_t)y * pitch);
        return;
    }
    for (int32_t y = 0; y < box_height(pixels); y++) {
        uint32_t row[TSR_CELL_SIZE];
        write_row(buffer, pixels.top + y, row);
        tsr_surface_write(target, x, top + (uint32_t)y, row + pixels.left,
                          (uint32_t)box_width(pixels));
    }
}

void merge_store_colors(merge_stage *merge)
{
    resolve_samples(&merge->colors);
    store_buffer(merge, merge->colors.words, &merge->context.plan->pass->color);
}

void merge_store_depth(merge_stage *merge, const float *depth)
{
    const tsr_surface target = depth_as_surface(&merge->context.plan->pass->depth);
    store_buffer(merge, depth, &target);
}

/* Between the target and a buffer, in whichever direction. A block's row moves as one word. */
static void move_stencil(merge_stage *merge, uint8_t *to_buffer, const uint8_t *from_buffer)
{
    const tile_area *tile = merge->context.tile;
    const tsr_stencil_surface *target = &merge->context.plan->pass->stencil;
    const box pixels = tile->pixels;
    uint8_t row[TSR_CELL_SIZE] = {0};
    for (int32_t y = pixels.top; y <= pixels.bottom; y++) {
        uint8_t *values = target->values + (size_t)(tile->cell_y + y) * target->width +
                          tile->cell_x + pixels.left;
        if (to_buffer)
            copy_bytes(row + pixels.left, values, (size_t)box_width(pixels));
        for (int32_t x = pixels.left & ~3; x <= pixels.right; x += 4) {
            if (to_buffer)
                copy_bytes(to_buffer + word_of_pixel(x, y), row + x, 4);
            else
                copy_bytes(row + x, from_buffer + word_of_pixel(x, y), 4);
        }
        if (!to_buffer)
            copy_bytes(values, row + pixels.left, (size_t)box_width(pixels));
    }
    merge->context.stats->target_bytes += box_area(pixels);
}

const uint8_t *merge_load_stencil(merge_stage *merge)
{
    move_stencil(merge, merge->loaded_stencil, NULL);
    return merge->loaded_stencil;
}

void merge_store_stencil(merge_stage *merge, const uint8_t *values)
{
    move_stencil(merge, NULL, values);
}
