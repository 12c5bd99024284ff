/* The stages that draw a tile, and the small tools that they share. */
#ifndef GFX_TILES_TILE_H
#define GFX_TILES_TILE_H

#include "state.h"

/* Unrolling all sixteen pixels would make scalar code ten times slower to compile. */
#if TSR_LANES == 1
#define UNROLL_VECTORS
#else
#define UNROLL_VECTORS TSR_UNROLL
#endif

#define FOR_EACH_VECTOR(lane) \
    UNROLL_VECTORS            \
    for (size_t lane = 0; (lane) < TSR_BLOCK_PIXELS; (lane) += TSR_LANES)

static inline size_t first_word(size_t plane, size_t block)
{
    return plane * PLANE_WORDS + block * TSR_BLOCK_PIXELS;
}

TSR_INLINE void replace_lanes(void *words, tsr_vm lanes, tsr_vi values)
{
    tsr_vi_store(words, tsr_vi_select(lanes, values, tsr_vi_load(words)));
}

/* Of the places in a 4x4 grid. */
TSR_INLINE tsr_vi grid_x(size_t lane)
{
    return (tsr_lane_numbers() + (int32_t)lane) & 3;
}

TSR_INLINE tsr_vi grid_y(size_t lane)
{
    return (tsr_lane_numbers() + (int32_t)lane) >> 2;
}

/* A block's pixels as tsr_pixel_batch.positions has them. */
TSR_INLINE tsr_vi positions_in(size_t block, size_t lane)
{
    return (grid_x(lane) | grid_y(lane) << 8) + (int32_t)(block % 16 * 4 | block / 16 * 4 << 8);
}

/* Block `index` of a region's 16. */
static inline uint32_t block_in_region(uint32_t region, uint32_t index)
{
    return (region / 4 * 4 + index / 4) * 16 + region % 4 * 4 + index % 4;
}

static inline void forget_ids(tile_state *tile)
{
    tile->id_count = 1;
    tile->stretch_count = 0;
    tile->latest_draw = NULL;
}

static inline void forget_region_depths(tile_state *tile)
{
    for (uint32_t region = 0; region < CELL_REGIONS; region++)
        tile->farthest[region] = __builtin_inff();
    tile->stale_regions = tile->regions;
}

TSR_INLINE void warm_target(tile_state *tile)
{
    warm_next_row(&tile->own_rows);
    warm_next_row(&tile->empty_rows);
}

static inline bool keeps_ids(const pass_plan *plan)
{
    return plan->pass->color.pixels || plan->has_queries;
}

/* Keeps what the task's own binner counted, unless a geometry stage has counted it already. */
static inline void count_unbinned(tile_state *tile)
{
    if (tile->plan->frame->settings.strategy == TSR_STRATEGY_BANDS)
        add_counts(&tile->counts, tile->binner.counts);
}

#define draw_row_unbinned TSR_PER_SIMD(tsr_draw_row_unbinned)
#define draw_tile TSR_PER_SIMD(tsr_draw_tile)
#define draw_packet TSR_PER_SIMD(tsr_draw_packet)
#define set_up_triangles TSR_PER_SIMD(tsr_set_up_triangles)
#define set_up_pieces TSR_PER_SIMD(tsr_set_up_pieces)
#define rasterize TSR_PER_SIMD(tsr_rasterize)
#define clear_regions TSR_PER_SIMD(tsr_clear_regions)
#define list_blocks TSR_PER_SIMD(tsr_list_blocks)
#define fill_region TSR_PER_SIMD(tsr_fill_region)
#define write_regions TSR_PER_SIMD(tsr_write_regions)
#define is_hidden TSR_PER_SIMD(tsr_is_hidden)
#define refresh_region TSR_PER_SIMD(tsr_refresh_region)
#define flush_masked TSR_PER_SIMD(tsr_flush_masked)
#define sort_into_layers TSR_PER_SIMD(tsr_sort_into_layers)
#define begin_layers TSR_PER_SIMD(tsr_begin_layers)
#define composite_layers TSR_PER_SIMD(tsr_composite_layers)
#define blend_spans TSR_PER_SIMD(tsr_blend_spans)
#define blend_color TSR_PER_SIMD(tsr_blend_color)
#define begin_stack TSR_PER_SIMD(tsr_begin_stack)
#define composite_stack TSR_PER_SIMD(tsr_composite_stack)
#define rank_triangles TSR_PER_SIMD(tsr_rank_triangles)
#define begin_run TSR_PER_SIMD(tsr_begin_run)
#define shade_run TSR_PER_SIMD(tsr_shade_run)
#define shade_blocks TSR_PER_SIMD(tsr_shade_blocks)
#define count_samples TSR_PER_SIMD(tsr_count_samples)
#define shade_samples TSR_PER_SIMD(tsr_shade_samples)
#define resolve_samples TSR_PER_SIMD(tsr_resolve_samples)
#define rows_of_tiles TSR_PER_SIMD(tsr_rows_of_tiles)
#define load_tile TSR_PER_SIMD(tsr_load_tile)
#define store_tile TSR_PER_SIMD(tsr_store_tile)
#define clear_tiles TSR_PER_SIMD(tsr_clear_tiles)

/* band.c: draws tiles of one row straight from the geometry. */
void draw_row_unbinned(tile_state *tile, box tiles, bool overflowed);

/* tile.c. With no pool, the geometry streams through the task's own. */
void draw_tile(tile_state *tile, const bin_pool *pool, int32_t column, int32_t row,
               bool overflowed);

/* packet.c */
void draw_packet(tile_state *tile, const bin_packet *packet);

/* setup.c: fills `setup` from `corners` or `fan`, leaving out whatever is beyond `farthest`. */
void set_up_triangles(tile_state *tile, float farthest);
void set_up_pieces(tile_state *tile, uint32_t count, float farthest);

/* raster.c: draws what `setup` holds. */
void rasterize(tile_state *tile);

/* regions.c. write_regions must come before any use of those regions' depths or ids. */
void clear_regions(tile_state *tile);
uint32_t list_blocks(uint32_t regions, uint16_t *blocks);
void fill_region(void *plane, uint32_t region, uint32_t value);
void write_regions(tile_state *tile, uint32_t regions);
bool is_hidden(tile_state *tile, uint32_t regions, float nearest);
void refresh_region(tile_state *tile, uint32_t region);

/* mask.c: takes the waiting candidates. */
void flush_masked(tile_state *tile);

/* layers.c. composite_layers says whether fragments were left for another pass. */
void begin_layers(tile_state *tile, bool first_pass);
void sort_into_layers(tile_state *tile, size_t word, tsr_vi id);
bool composite_layers(tile_state *tile);

/* stack.c. Compositing is for a stack that has not failed. */
void begin_stack(tile_state *tile);
void composite_stack(tile_state *tile);

/* blend.c: lays the batch's colours, or one colour, over the sample being drawn. */
void blend_spans(tile_state *tile, const tsr_pixel_batch *batch);
void blend_color(tile_state *tile, const tsr_pixel_batch *batch, uint32_t color);

/* rank.c: ranks the queued blocks' ids, where that pays, and returns the keys by rank. */
const int32_t *rank_triangles(tile_state *tile, uint32_t *ids);

/*
 * run.c. A run begins where `run` ended. The keys end with NO_KEY, and a run ends sooner if its
 * draw does, or its room for planes.
 */
void begin_run(tile_state *tile, shading_run *run, const int32_t *keys);
void shade_run(tile_state *tile, shading_run *run, uint32_t count);

/* shade.c: shades the covers and some blocks of an id plane, and overwrites their ids. */
void shade_blocks(tile_state *tile, uint32_t plane, const uint16_t *blocks, uint32_t count);
void count_samples(tile_state *tile, uint32_t plane, const uint16_t *blocks, uint32_t count);

/* multisample.c. Without `all_blocks`, a block whose samples agree is kept in plane 0 alone. */
void shade_samples(tile_state *tile, bool all_blocks);
void resolve_samples(tile_state *tile, bool all_blocks);

/* target.c: the only code that touches the targets. */
cold_rows rows_of_tiles(const pass_plan *plan, box tiles);
void load_tile(tile_state *tile, int32_t column, int32_t row);
void store_tile(tile_state *tile);
void clear_tiles(tile_state *tile, box tiles);

/* sort.c: orders indices by their keys. */
void tsr_sort_by_key(uint16_t *indices, uint32_t count, const uint32_t *keys);

#endif
