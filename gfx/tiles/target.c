/* Moves pixels between the targets' rows and a tile's blocks, at most once each way. */
#include "tile.h"

#define OUTSIDE (-1.0f) /* No fragment passes this depth, so no loop needs a scissor test. */

static size_t word_at(int32_t x, int32_t y)
{
    return first_word(0, (size_t)y / 4 * 16 + (size_t)x / 4) + (size_t)y % 4 * 4 + (size_t)x % 4;
}

static float *depth_at_pixel(const tsr_depth_surface *depth, int32_t x, int32_t y)
{
    return depth->values + (size_t)y * depth->width + (size_t)x;
}

static tsr_surface depth_as_surface(const tsr_depth_surface *depth)
{
    return (tsr_surface){.pixels = depth->values, .width = depth->width, .height = depth->height};
}

static void fill_words(void *words, uint32_t value, size_t count)
{
    uint8_t *bytes = words;
    for (; count >= TSR_LANES; count -= TSR_LANES, bytes += sizeof(tsr_vi))
        tsr_vi_store(bytes, tsr_vi_splat((int32_t)value));
    for (; count > 0; count--, bytes += sizeof value)
        copy_bytes(bytes, &value, sizeof value);
}

static void scatter_row(const tile_state *tile, void *plane, int32_t y, const void *row)
{
    for (int32_t x = tile->pixels.left; x <= tile->pixels.right; x++)
        copy_bytes((uint32_t *)plane + word_at(x, y), (const uint32_t *)row + x - tile->pixels.left,
                   4);
}

/* Writes a whole row of the cell. */
TSR_INLINE void gather_row(const void *plane, int32_t y, void *row)
{
    TSR_UNROLL
    for (int32_t x = 0; x < TSR_CELL_SIZE; x += TSR_LANES)
        tsr_vi_store((uint8_t *)row + (size_t)4 * (size_t)x,
                     tsr_load_quads((const uint32_t *)plane + word_at(0, y) + word_at(x, 0),
                                    TSR_BLOCK_PIXELS));
}

static void place_tile(tile_state *tile, int32_t column, int32_t row)
{
    box pixels = pixels_of(tile->plan, (box){column, row, column, row}, tile->plan->tile_shift);
    tile->cell_x = pixels.left & -TSR_CELL_SIZE;
    tile->cell_y = pixels.top & -TSR_CELL_SIZE;
    tile->pixels = (box){pixels.left - tile->cell_x, pixels.top - tile->cell_y,
                         pixels.right - tile->cell_x, pixels.bottom - tile->cell_y};
    const uint32_t regions = regions_of(pixels);
    if (regions != tile->regions)
        tile->block_count = list_blocks(regions, tile->blocks);
    tile->regions = regions;
}

static void shut_out_margins(tile_state *tile, float *depth)
{
    const box in = tile->pixels;
    const box all = {in.left & -REGION_SIZE, in.top & -REGION_SIZE, in.right | (REGION_SIZE - 1),
                     in.bottom | (REGION_SIZE - 1)};
    for (int32_t y = all.top; box_area(all) != box_area(in) && y <= all.bottom; y++) {
        bool inside = y >= in.top && y <= in.bottom;
        for (int32_t x = all.left; x < (inside ? in.left : in.right + 1); x++)
            depth[word_at(x, y)] = OUTSIDE;
        for (int32_t x = in.right + 1; x <= all.right; x++)
            depth[word_at(x, y)] = OUTSIDE;
    }
}

/* The regions that lie wholly inside some pixels of the cell. */
static uint32_t regions_inside(box pixels)
{
    const int32_t last = REGION_SIZE - 1;
    const box inner = {(pixels.left + last) & ~last, (pixels.top + last) & ~last,
                       ((pixels.right + 1) & ~last) - 1, ((pixels.bottom + 1) & ~last) - 1};
    return inner.left < inner.right && inner.top < inner.bottom ? regions_of(inner) : 0;
}

static void load_depth(tile_state *tile)
{
    const tsr_pass *pass = tile->plan->pass;
    const box pixels = tile->pixels;
    clear_regions(tile);
    write_regions(tile, pass->load_depth ? tile->regions : ~regions_inside(pixels));
    for (uint32_t sample = 0; sample < tile->plan->samples; sample++) {
        float *plane = tile->depth + first_word(sample, 0);
        for (int32_t y = pixels.top; pass->load_depth && y <= pixels.bottom; y++)
            scatter_row(tile, plane, y,
                        depth_at_pixel(&pass->depth, tile->cell_x + pixels.left, tile->cell_y + y));
        shut_out_margins(tile, plane);
    }
    if (pass->load_depth)
        forget_region_depths(tile);
}

cold_rows rows_of_tiles(const pass_plan *plan, box tiles)
{
    const tsr_pass *pass = plan->pass;
    const tsr_surface target = pass->color.pixels ? pass->color : depth_as_surface(&pass->depth);
    const box pixels = pixels_of(plan, tiles, plan->tile_shift);
    const uint8_t *first = tsr_surface_at(&target, (uint32_t)pixels.left, (uint32_t)pixels.top);
    const uint8_t *last = tsr_surface_at(&target, (uint32_t)pixels.right, (uint32_t)pixels.top);
    return (cold_rows){first, (size_t)(last - first), pitch_of(&target), 0,
                       (uint32_t)box_height(pixels)};
}

void load_tile(tile_state *tile, int32_t column, int32_t row)
{
    const tsr_pass *pass = tile->plan->pass;
    place_tile(tile, column, row);
    tile->own_rows = rows_of_tiles(tile->plan, (box){column, row, column, row});
    load_depth(tile);
    tile->keys[0] = NO_KEY;
    forget_ids(tile);

    const box pixels = tile->pixels;
    for (int32_t y = pixels.top; pass->load_color && y <= pixels.bottom; y++) {
        uint32_t colors[TSR_CELL_SIZE];
        tsr_surface_read(&pass->color, (uint32_t)(tile->cell_x + pixels.left),
                         (uint32_t)(tile->cell_y + y), colors, (uint32_t)box_width(pixels));
        scatter_row(tile, tile->colors, y, colors);
    }
    tile->stats.target_bytes += 4ULL * box_area(pixels) * (pass->load_color + pass->load_depth);
}

/* Stores a plane in a target, which may be depth described as a native surface. */
static void store_plane(tile_state *tile, const void *plane, const tsr_surface *target)
{
    const box pixels = tile->pixels;
    const uint32_t x = (uint32_t)(tile->cell_x + pixels.left);
    const uint32_t top = (uint32_t)(tile->cell_y + pixels.top);
    tile->stats.target_bytes += 4ULL * box_area(pixels);

    if (box_width(pixels) == TSR_CELL_SIZE && tsr_surface_is_native(target)) {
        uint8_t *row = tsr_surface_at(target, x, top);
        const size_t pitch = pitch_of(target);
        for (int32_t y = 0; y < box_height(pixels); y++)
            gather_row(plane, pixels.top + y, row + (size_t)y * pitch);
        return;
    }
    for (int32_t y = 0; y < box_height(pixels); y++) {
        uint32_t row[TSR_CELL_SIZE];
        gather_row(plane, pixels.top + y, row);
        tsr_surface_write(target, x, top + (uint32_t)y, row + pixels.left,
                          (uint32_t)box_width(pixels));
    }
}

static void keep_nearest_sample(tile_state *tile)
{
    for (uint32_t i = 0; i < tile->block_count; i++) {
        FOR_EACH_VECTOR(lane) {
            float *depth = tile->depth + first_word(0, tile->blocks[i]) + lane;
            for (size_t s = 1; s < MAX_SAMPLES; s++)
                tsr_vf_store(depth,
                             tsr_vf_min(tsr_vf_load(depth + first_word(s, 0)), tsr_vf_load(depth)));
        }
    }
}

void store_tile(tile_state *tile)
{
    const tsr_pass *pass = tile->plan->pass;
    if (pass->color.pixels)
        store_plane(tile, tile->colors, &pass->color);
    if (pass->depth.values) {
        if (tile->plan->samples > 1)
            keep_nearest_sample(tile);
        tsr_surface depth = depth_as_surface(&pass->depth);
        store_plane(tile, tile->depth, &depth);
    }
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

static void clear_pixels(tile_state *tile, const tsr_surface *target, box pixels, uint32_t value)
{
    tile->stats.target_bytes += 4ULL * box_area(pixels);
    if (tsr_surface_is_native(target)) {
        fill_rows(target, pixels, value);
        return;
    }
    uint32_t run[TSR_CELL_SIZE];
    fill_words(run, value, TSR_CELL_SIZE);
    for (uint32_t y = (uint32_t)pixels.top; y <= (uint32_t)pixels.bottom; y++) {
        for (int32_t x = pixels.left; x <= pixels.right; x += TSR_CELL_SIZE)
            tsr_surface_write(target, (uint32_t)x, y, run,
                              (uint32_t)MIN(pixels.right + 1 - x, TSR_CELL_SIZE));
    }
}

void clear_tiles(tile_state *tile, box tiles)
{
    const pass_plan *plan = tile->plan;
    const tsr_pass *pass = plan->pass;
    const box pixels = pixels_of(plan, tiles, plan->tile_shift);
    const uint64_t start = read_clock(plan->frame);
    if (pass->color.pixels && !pass->load_color)
        clear_pixels(tile, &pass->color, pixels, pass->clear_color);
    if (pass->depth.values && !pass->load_depth) {
        tsr_surface depth = depth_as_surface(&pass->depth);
        clear_pixels(tile, &depth, pixels, FAR_BITS);
    }
    const uint64_t end = read_clock(plan->frame);
    tile->stats.store_time += end - start;
    trace(plan, (tsr_event){.stage = TSR_STAGE_CLEAR, .start = start, .end = end}, pixels);
}
