/* One tile from start to finish: load, resolve visibility, shade, blend, store. */
#include "tile.h"

typedef struct packet_source {
    const bin_pool *pool; /* NULL: there is too much to hold, so walk the geometry. */
    int32_t column, row;
    uint32_t triangles, blended_triangles; /* Known once the opaque packets have been drawn. */
} packet_source;

static const bin_packet *packet_in_place(const tile_state *tile, const bin_packet *packets,
                                         uint32_t place)
{
    return &packets[tile->packet_indices[tile->sort_order[place]]];
}

static void draw_sorted(tile_state *tile, const bin_packet *packets, uint32_t count)
{
    tsr_sort_by_key(tile->sort_order, count, tile->sort_keys);
    bool rest_hidden = false;
    for (uint32_t i = 0; i < count && !(tile->stacking && tile->stack.failed); i++) {
        const bin_packet *packet = packet_in_place(tile, packets, i);
        if (!rest_hidden && !is_hidden(tile, packet->regions, packet->nearest)) {
            if (i + 1 < count)
                cluster_prefetch(&tile->cluster, packet_in_place(tile, packets, i + 1)->cluster,
                                 tile->plan->pass->color.pixels);
            draw_packet(tile, packet);
            continue;
        }
        tile->stats.early_rejections += packet->triangle_count;
        /* Opaque packets come nearest first, so one that the whole tile hides ends the list. */
        rest_hidden =
            rest_hidden || (!packet->blended && is_hidden(tile, tile->regions, packet->nearest));
    }
}

/* Opaque packets go near to far, so that they hide the rest. Blended ones go the way they stack. */
static void draw_bin(tile_state *tile, const bin_pool *pool, packet_source *source, bool blended)
{
    const tile_bin *bin = bin_at(pool, source->column, source->row);
    uint32_t next = atomic_load_explicit(&bin->head, memory_order_relaxed);
    while (next) {
        uint32_t count = 0;
        for (; next && count < SORTED_PACKETS; next = pool->packets[next - 1].next) {
            const bin_packet *packet = &pool->packets[next - 1];
            source->triangles += blended ? 0 : packet->triangle_count;
            source->blended_triangles += !blended && packet->blended ? packet->triangle_count : 0;
            if (packet->blended != blended)
                continue;
            uint32_t depth; /* Floats that are not negative sort as their bits do. */
            copy_bytes(&depth, &packet->nearest, sizeof depth);
            tile->sort_keys[count] = blended ? ~depth : depth;
            tile->packet_indices[count] = next - 1;
            tile->sort_order[count] = (uint16_t)count;
            count++;
        }
        draw_sorted(tile, pool->packets, count);
    }
}

static void draw_packets(tile_state *tile, packet_source *source, bool blended)
{
    if (source->pool) {
        draw_bin(tile, source->pool, source, blended);
        return;
    }
    for (uint32_t next = 0; next < tile->plan->cluster_count;) {
        empty_pool(&tile->own_pool,
                   (box){source->column, source->row, source->column, source->row});
        begin_binning(&tile->binner, &tile->own_pool);
        next = bin_clusters(&tile->binner, &tile->cluster, next, tile->plan->cluster_count);
        if (!blended)
            count_unbinned(tile);
        draw_bin(tile, &tile->own_pool, source, blended);
    }
}

/* Gives the clear colour to the regions that no triangle is known to cover. */
static void fill_background(tile_state *tile)
{
    for (uint32_t bits = tile->regions; bits; bits &= bits - 1) {
        const uint32_t region = (uint32_t)__builtin_ctz(bits);
        if (!tile->covers.ids[region])
            fill_region(tile->colors, region, tile->plan->pass->clear_color);
    }
}

static void shade_opaque(tile_state *tile, bool will_blend)
{
    const pass_plan *plan = tile->plan;
    const tsr_pass *pass = plan->pass;
    if (will_blend || plan->has_queries || plan->samples > 1 || pass->depth.values)
        write_regions(tile, tile->regions);
    for (uint32_t sample = 0; plan->has_queries && sample < plan->samples; sample++)
        count_samples(tile, sample, tile->blocks, tile->block_count);
    if (!pass->color.pixels)
        return;

    if (!pass->load_color)
        fill_background(tile);
    if (plan->samples > 1) {
        shade_samples(tile, will_blend);
        return;
    }
    uint16_t written[TSR_CELL_BLOCKS];
    shade_blocks(tile, 0, written, list_blocks(tile->regions & ~tile->unwritten, written));
}

/* Returns false, having changed no pixel, unless the triangles arrive in order everywhere. */
static bool blend_in_order(tile_state *tile, packet_source *source)
{
    if (source->blended_triangles > MOST_STACKED_TRIANGLES || tile->plan->has_queries)
        return false;
    const uint64_t rejections = tile->stats.early_rejections;
    begin_stack(tile);
    tile->stacking = true;
    draw_packets(tile, source, true);
    tile->stacking = false;
    if (tile->stack.failed) {
        tile->stats.early_rejections = rejections;
        return false;
    }
    composite_stack(tile);
    return true;
}

static void draw_blended(tile_state *tile, packet_source *source)
{
    tile->sample_count = 1;
    for (tile->first_sample = 0; tile->first_sample < tile->plan->samples; tile->first_sample++) {
        tile->ceiling = tile->depth + first_word(tile->first_sample, 0);
        if (tile->first_sample > 0)
            forget_region_depths(tile);
        if (blend_in_order(tile, source))
            continue;
        for (bool first_pass = true;; first_pass = false) {
            begin_layers(tile, first_pass);
            draw_packets(tile, source, true);
            if (!composite_layers(tile))
                break;
            tile->stats.extra_blend_passes++;
        }
    }
}

/* Adds the time since `*mark` to a total, and moves the mark. */
static void charge(const tile_state *tile, uint64_t *total, uint64_t *mark)
{
    uint64_t now = read_clock(tile->plan->frame);
    *total += now - *mark;
    *mark = now;
}

void draw_tile(tile_state *tile, const bin_pool *pool, int32_t column, int32_t row, bool overflowed)
{
    const pass_plan *plan = tile->plan;
    const uint64_t start = read_clock(plan->frame);
    uint64_t mark = start;
    packet_source source = {.pool = pool, .column = column, .row = row};

    load_tile(tile, column, row);
    tile->first_sample = 0;
    tile->sample_count = plan->samples;
    tile->ceiling = tile->depth;
    draw_packets(tile, &source, false);
    charge(tile, &tile->stats.visibility_time, &mark);

    const bool has_blended = source.blended_triangles > 0;
    shade_opaque(tile, has_blended);
    charge(tile, &tile->stats.shading_time, &mark);

    if (has_blended && keeps_ids(plan)) {
        draw_blended(tile, &source);
        charge(tile, &tile->stats.blend_time, &mark);
    }

    if (plan->samples > 1 && plan->pass->color.pixels)
        resolve_samples(tile, has_blended);
    store_tile(tile);
    charge(tile, &tile->stats.store_time, &mark);

    trace(plan,
          (tsr_event){.stage = TSR_STAGE_TILE,
                      .triangles = source.triangles,
                      .overflowed = overflowed,
                      .start = start,
                      .end = mark},
          pixels_of(plan, (box){column, row, column, row}, plan->tile_shift));
}
