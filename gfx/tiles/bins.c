/* The geometry stage: culls a cluster's triangles and finds the tiles that the rest touch. */
#include "bins.h"

#include "../front/triangles.h"

/* Tasks claim packets in batches, so that they seldom meet on the pool's counter. */
#define PACKETS_PER_CLAIM 32

/* In one tile: a packet for each clipped triangle, and one for the rest. */
#define MOST_PACKETS_PER_CLUSTER (TSR_MESHLET_TRIANGLES + 1)

typedef struct triangle_survey {
    uint32_t count;
    triangle_set kept, unsafe;
    triangle_set slanted; /* Boxes that span rows and columns of tiles, so may hold empty ones. */
    box pixels;           /* Round all the kept triangles. */
    float area;
} triangle_survey;

TSR_INLINE void add_lanes(triangle_set *set, uint32_t first, uint32_t bits)
{
    if (first < 64)
        set->words[0] |= (uint64_t)bits << first;
    else
        set->words[1] |= (uint64_t)bits << (first - 64);
}

TSR_INLINE triangle_set both(triangle_set a, triangle_set b)
{
    return (triangle_set){{a.words[0] & b.words[0], a.words[1] & b.words[1]}};
}

TSR_INLINE bool is_empty(triangle_set set)
{
    return !(set.words[0] | set.words[1]);
}

TSR_INLINE uint32_t size_of(triangle_set set)
{
    return count_bits(set.words[0]) + count_bits(set.words[1]);
}

/*
 * Each edge, positive inside, as a function of a tile's first pixel, and taken at the tile's best
 * corner. Samples lie an eighth of a pixel inside the tile, which dwarfs the rounding.
 */
TSR_INLINE void store_edges(tile_binner *binner, const triangle_lanes *t, uint32_t first,
                            float tile_size)
{
    const tsr_vf zero = tsr_vf_splat(0);
    tsr_vi sign = tsr_bits_of(t->area) & INT32_MIN;
    TSR_UNROLL
    for (int i = 0; i < 3; i++) {
        tsr_vf a = tsr_bits_as_vf(tsr_bits_of(t->y[i] - t->y[(i + 1) % 3]) ^ sign);
        tsr_vf b = tsr_bits_as_vf(tsr_bits_of(t->x[(i + 1) % 3] - t->x[i]) ^ sign);
        tsr_vf at_corner =
            a * (t->x[i] * (-1.0f / SUBPIXELS) - 0.5f) + b * (t->y[i] * (-1.0f / SUBPIXELS) - 0.5f);
        tsr_vf_store(&binner->edges[i][0][first], a);
        tsr_vf_store(&binner->edges[i][1][first], b);
        tsr_vf_store(&binner->edges[i][2][first],
                     at_corner + (tsr_vf_max(a, zero) + tsr_vf_max(b, zero)) * tile_size);
    }
}

/* The rounding depends on the width, which only a statistic can allow. */
TSR_INLINE float sum_of_lanes(tsr_vf a)
{
    float lanes[TSR_LANES];
    tsr_vf_store(lanes, a);
    TSR_UNROLL
    for (int half = TSR_LANES / 2; half > 0; half /= 2) {
        TSR_UNROLL
        for (int i = 0; i < half; i++)
            lanes[i] += lanes[half + i];
    }
    return lanes[0];
}

static triangle_survey survey_triangles(tile_binner *binner, const cluster_cursor *cluster,
                                        const screen_vertices *screen, const uint32_t *corners,
                                        uint32_t count)
{
    const pass_plan plan = *cluster->plan;
    const bool exact = plan.frame->settings.binning == TSR_BINNING_EXACT;
    const tsr_vi in_tile = tsr_vi_splat((1 << plan.tile_shift) - 1);
    const tsr_vf far_off = tsr_vf_splat(TSR_MAX_SIZE);
    box_lanes all = {far_off, far_off, -far_off, -far_off};
    tsr_vf area = tsr_vf_splat(0);
    triangle_survey survey = {.count = count};

    for (uint32_t first = 0; first < count; first += TSR_LANES) {
        triangle_lanes t = assemble(cluster, screen, corners, first, count);
        add_lanes(&survey.unsafe, first, tsr_mask_bits(t.unsafe));
        if (!tsr_any(t.drawn))
            continue;
        box_lanes own = pixel_box(&t, plan.sample_reach, plan.pixels);
        tsr_vm kept = t.drawn & has_pixels(own);
        add_lanes(&survey.kept, first, tsr_mask_bits(kept));

        tsr_vf_store(&binner->left[first], own.left);
        tsr_vf_store(&binner->top[first], own.top);
        tsr_vf_store(&binner->right[first], own.right);
        tsr_vf_store(&binner->bottom[first], own.bottom);
        all.left = tsr_vf_select(kept, tsr_vf_min(all.left, own.left), all.left);
        all.top = tsr_vf_select(kept, tsr_vf_min(all.top, own.top), all.top);
        all.right = tsr_vf_select(kept, tsr_vf_max(all.right, own.right), all.right);
        all.bottom = tsr_vf_select(kept, tsr_vf_max(all.bottom, own.bottom), all.bottom);

        tsr_vf box_size = (own.right - own.left + 1.0f) * (own.bottom - own.top + 1.0f);
        tsr_vf own_area = tsr_vf_abs(t.area) * (0.5f / SUBPIXELS / SUBPIXELS);
        area = tsr_vf_select(kept, area + tsr_vf_min(own_area, box_size), area);

        tsr_vm slanted =
            kept & tsr_vi_less(in_tile, tsr_round_to_vi(own.left) ^ tsr_round_to_vi(own.right)) &
            tsr_vi_less(in_tile, tsr_round_to_vi(own.top) ^ tsr_round_to_vi(own.bottom));
        if (exact && tsr_any(slanted)) {
            add_lanes(&survey.slanted, first, tsr_mask_bits(slanted));
            store_edges(binner, &t, first, (float)(1 << plan.tile_shift));
        }
    }
    if (!is_empty(survey.kept)) {
        survey.pixels =
            (box){(int32_t)tsr_vf_lowest(all.left), (int32_t)tsr_vf_lowest(all.top),
                  (int32_t)tsr_vf_highest(all.right), (int32_t)tsr_vf_highest(all.bottom)};
        survey.area = sum_of_lanes(area);
    }
    return survey;
}

/* The kept triangles that begin at or before `last` and end at or after `first`, on one axis. */
static triangle_set overlapping(const triangle_survey *survey, const float *begins,
                                const float *ends, int32_t first, int32_t last)
{
    triangle_set set = {{0}};
    for (uint32_t i = 0; i < survey->count; i += TSR_LANES)
        add_lanes(
            &set, i,
            tsr_mask_bits(tsr_vf_less_equal(tsr_vf_load(begins + i), tsr_vf_splat((float)last)) &
                          tsr_vf_less_equal(tsr_vf_splat((float)first), tsr_vf_load(ends + i))));
    return both(set, survey->kept);
}

/* Drops the slanted triangles that miss the tile whose first pixel is (x, y). */
static triangle_set touching(const tile_binner *binner, triangle_set set, triangle_set slanted,
                             int32_t x, int32_t y)
{
    TSR_UNROLL
    for (uint32_t word = 0; word < 2; word++) {
        for (uint64_t doubtful = set.words[word] & slanted.words[word]; doubtful;) {
            uint32_t shift = (uint32_t)__builtin_ctzll(doubtful) / TSR_LANES * TSR_LANES;
            uint32_t first = 64 * word + shift;
            tsr_vf sides[3];
            TSR_UNROLL
            for (int i = 0; i < 3; i++)
                sides[i] = tsr_vf_load(&binner->edges[i][0][first]) * (float)x +
                           tsr_vf_load(&binner->edges[i][1][first]) * (float)y +
                           tsr_vf_load(&binner->edges[i][2][first]);
            uint64_t outside = tsr_mask_bits(tsr_vf_less(lowest_of(sides), tsr_vf_splat(0)));
            set.words[word] &= ~(outside << shift & doubtful);
            doubtful &= ~((uint64_t)TSR_ALL_LANES << shift);
        }
    }
    return set;
}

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
    binner->counts.entries += packet.triangle_count;
    if (binner->next_packet == binner->packets_end && !claim_packets(binner)) {
        atomic_fetch_or_explicit(&bin->load, BIN_OVERFLOWED, memory_order_relaxed);
        binner->overflowed = true;
        return;
    }
    uint32_t index = binner->next_packet++;
    binner->counts.packets++;
    atomic_fetch_add_explicit(&bin->load, packet.triangle_count, memory_order_relaxed);
    packet.next = atomic_exchange_explicit(&bin->head, index + 1, memory_order_relaxed);
    binner->pool->packets[index] = packet;
}

/* `parent`, if not NULL, is the one triangle that the surveyed ones are pieces of. */
static void push_to_tiles(tile_binner *binner, const cluster_cursor *cluster,
                          const triangle_survey *survey, const triangle_set *parent)
{
    const pass_plan *plan = cluster->plan;
    const int32_t shift = plan->tile_shift;
    const int32_t last = (1 << shift) - 1;
    const box spanned = box_shift_right(survey->pixels, shift);
    const box tiles = box_intersect(spanned, binner->pool->tiles);

    for (int32_t column = tiles.left; column <= tiles.right; column++)
        binner->in_column[column] = spanned.left == spanned.right
                                        ? survey->kept
                                        : overlapping(survey, binner->left, binner->right,
                                                      column << shift, (column << shift) + last);

    for (int32_t row = tiles.top, y = row << shift; row <= tiles.bottom; row++, y += last + 1) {
        triangle_set in_row = spanned.top == spanned.bottom
                                  ? survey->kept
                                  : overlapping(survey, binner->top, binner->bottom, y, y + last);
        for (int32_t column = tiles.left; column <= tiles.right; column++) {
            int32_t x = column << shift;
            triangle_set set =
                touching(binner, both(in_row, binner->in_column[column]), survey->slanted, x, y);
            if (is_empty(set))
                continue;
            box pixels = box_intersect(survey->pixels, (box){x, y, x + last, y + last});
            push(binner, bin_at(binner->pool, column, row),
                 (bin_packet){
                     .triangles = parent ? *parent : set,
                     .triangle_count = (uint8_t)(parent ? 1 : size_of(set)),
                     .cluster = cluster->number,
                     .nearest = cluster->nearest,
                     .regions = (uint16_t)regions_of(pixels),
                     .blended = is_blended(cluster->state.material),
                     .clipped = parent != NULL,
                 });
        }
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

static void bin_clipped(tile_binner *binner, const cluster_cursor *cluster, uint32_t triangle)
{
    uint32_t pieces = cluster_clip(cluster, cluster->corners[triangle], &binner->fan);
    triangle_survey survey =
        survey_triangles(binner, cluster, &binner->fan, tsr_fan_corners, pieces);
    if (is_empty(survey.kept))
        return;
    if (counts_here(binner, cluster->plan, survey.pixels)) {
        binner->counts.kept++;
        binner->counts.clipped++;
        binner->counts.pixels += survey.area;
    }
    triangle_set parent = {{0}};
    add_lanes(&parent, triangle, 1);
    push_to_tiles(binner, cluster, &survey, &parent);
}

static void bin_cluster(tile_binner *binner, cluster_cursor *cluster)
{
    cluster_list(cluster);
    for (uint32_t i = 0; i < cluster->triangle_count; i += TSR_LANES)
        tsr_vi_store(binner->corners + i, tsr_vi_load(cluster->corners + i) & CORNER_MASK);
    cluster_transform(cluster, false);
    triangle_survey survey = survey_triangles(binner, cluster, &cluster->screen, binner->corners,
                                              cluster->triangle_count);
    if (!is_empty(survey.kept)) {
        if (counts_here(binner, cluster->plan, survey.pixels)) {
            binner->counts.kept += size_of(survey.kept);
            binner->counts.pixels += survey.area;
        }
        push_to_tiles(binner, cluster, &survey, NULL);
    }
    for (uint32_t word = 0; word < 2; word++) {
        for (uint64_t bits = survey.unsafe.words[word]; bits; bits &= bits - 1)
            bin_clipped(binner, cluster, 64 * word + (uint32_t)__builtin_ctzll(bits));
    }
}

uint32_t bin_clusters(tile_binner *binner, cluster_cursor *cluster, uint32_t first, uint32_t end)
{
    const pass_plan *plan = cluster->plan;
    const bin_pool *pool = binner->pool;
    walk_begin(&binner->walk, pixels_of(plan, pool->tiles, plan->tile_shift), first, end);
    while (walk_next(&binner->walk, cluster)) {
        if (pool->is_private && binner->next_packet + MOST_PACKETS_PER_CLUSTER > pool->capacity)
            return cluster->number;
        bin_cluster(binner, cluster);
    }
    return end;
}
