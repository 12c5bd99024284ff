/*
 * Pushes each cluster that survives culling into the bins of the tiles that it touches. A cluster
 * gives a tile one packet, however many of its triangles are in it, so the bins are small and tasks
 * seldom meet on one.
 */
#include "binner.h"

/* Below this many pixels, a triangle fills less than half of the lanes of the blocks it touches. */
#define SMALL_PIXELS 64

static bool claim_packets(tile_binner *binner)
{
    bin_pool *pool = binner->pool;
    /* Not adding once it is full keeps the counter from wrapping. */
    if (atomic_load_explicit(&pool->claimed, memory_order_relaxed) >= pool->capacity)
        return false;
    uint32_t first =
        atomic_fetch_add_explicit(&pool->claimed, PACKETS_PER_CLAIM, memory_order_relaxed);
    if (first >= pool->capacity)
        return false;
    binner->next_packet = first;
    binner->packets_end = MIN(first + PACKETS_PER_CLAIM, pool->capacity);
    return true;
}

static void push(tile_binner *binner, tile_bin *bin, bin_packet packet)
{
    const bool fits = binner->next_packet < binner->packets_end || claim_packets(binner);
    const uint32_t index = binner->next_packet;
    bin_state old, new;
    __atomic_load(&bin->state, &old, __ATOMIC_RELAXED);
    do
        new = (bin_state){fits ? index + 1 : old.head, MIN(old.packets + 1U, MOST_COUNTED_PACKETS),
                          old.overflowed | !fits};
    while (!__atomic_compare_exchange(&bin->state, &old, &new, true, __ATOMIC_RELAXED,
                                      __ATOMIC_RELAXED));

    binner->counts.entries += packet.triangle_count;
    binner->overflowed |= !fits;
    if (!fits)
        return;
    binner->next_packet++;
    binner->counts.packets++;
    binner->pool->links[index] = old.head;
    binner->pool->packets[index] = packet;
}

TSR_INLINE void push_to_strip(tile_binner *binner, const cluster_cursor *cluster,
                              const triangle_set *parent, box tiles)
{
    const triangle_survey *survey = &binner->survey;
    const pass_plan *plan = cluster->plan;
    const int32_t shift = plan->tile_shift;
    const int32_t last = (1 << shift) - 1;
    const bool small = survey->area < (float)(SMALL_PIXELS * set_size(survey->kept));

    tile_rows *rows = &binner->rows;
    rows_begin(rows, survey, tiles, shift);
    for (int32_t row = tiles.top, y = row << shift; row <= tiles.bottom; row++, y += last + 1) {
        for (uint64_t bits = rows_divide(rows, survey, tiles, shift, y); bits; bits &= bits - 1) {
            const int32_t column = tiles.left + __builtin_ctzll(bits), x = column << shift;
            const triangle_set set = rows->in_tile[column - tiles.left];
            box pixels = box_intersect(survey->pixels, (box){x, y, x + last, y + last});
            push(binner, bin_at(binner->pool, column, row),
                 (bin_packet){
                     .triangles = parent ? *parent : set,
                     .triangle_count = (uint8_t)(parent ? 1 : set_size(set)),
                     .cluster = cluster->number,
                     .nearest = cluster->nearest,
                     .regions = (uint16_t)regions_of(pixels),
                     .blended = is_blended(cluster->draw),
                     .small = small,
                     .thin = 8 * survey->area < survey->box_area,
                     .clipped = parent != NULL,
                 });
        }
    }
}

/* `parent`, if not NULL, is the one triangle that the surveyed ones are pieces of. */
static void push_to_tiles(tile_binner *binner, const cluster_cursor *cluster,
                          const triangle_set *parent)
{
    const box reached = box_shift_right(binner->survey.pixels, cluster->plan->tile_shift);
    const box tiles = box_intersect(reached, binner->pool->tiles);
    for (box strip = tiles; strip.left <= tiles.right; strip.left += MOST_COLUMNS) {
        strip.right = MIN(strip.left + MOST_COLUMNS - 1, tiles.right);
        push_to_strip(binner, cluster, parent, strip);
    }
}

/* Several bands may meet a cluster. The one with its top-left pixel counts it. */
static bool counts_here(const tile_binner *binner, const pass_plan *plan, box pixels)
{
    box first = box_shift_right(pixels, plan->tile_shift);
    box tiles = binner->pool->tiles;
    return first.left >= tiles.left && first.left <= tiles.right && first.top >= tiles.top &&
           first.top <= tiles.bottom;
}

static void bin_clipped(tile_binner *binner, cluster_cursor *cluster, uint32_t triangle)
{
    triangle_survey *survey = &binner->survey;
    const screen_triangles pieces = cluster_clip(cluster, triangle);
    survey_triangles(survey, cluster->plan, &pieces);
    if (set_is_empty(survey->kept))
        return;
    if (counts_here(binner, cluster->plan, survey->pixels)) {
        binner->counts.kept += counted_triangles(cluster);
        binner->counts.clipped += counted_triangles(cluster);
        binner->counts.pixels += survey->area;
    }
    triangle_set parent = {{0}};
    set_add(&parent, triangle, 1);
    push_to_tiles(binner, cluster, &parent);
}

static void bin_cluster(tile_binner *binner, cluster_cursor *cluster)
{
    triangle_survey *survey = &binner->survey;
    cluster_select_all(cluster);
    cluster_transform(cluster, false);
    const screen_triangles triangles = cluster_triangles(cluster);
    survey_triangles(survey, cluster->plan, &triangles);
    if (!set_is_empty(survey->kept)) {
        if (counts_here(binner, cluster->plan, survey->pixels)) {
            binner->counts.kept += set_size(survey->kept) * counted_triangles(cluster);
            binner->counts.pixels += survey->area;
        }
        push_to_tiles(binner, cluster, NULL);
    }

    const triangle_set unsafe = survey->unsafe; /* Clipping surveys again. */
    for (uint32_t word = 0; word < 2; word++) {
        for (uint64_t bits = unsafe.words[word]; bits; bits &= bits - 1)
            bin_clipped(binner, cluster, 64 * word + (uint32_t)__builtin_ctzll(bits));
    }
}

uint32_t binner_fill(tile_binner *binner, cluster_cursor *cluster, uint32_t first, uint32_t end,
                     uint32_t most_packets)
{
    cull_begin(&binner->culler, pixels_of_tiles(cluster->plan, binner->pool->tiles), first, end);
    while (cull_next(&binner->culler, cluster)) {
        if (binner->counts.packets > most_packets)
            return cluster->number;
        bin_cluster(binner, cluster);
    }
    return end;
}
