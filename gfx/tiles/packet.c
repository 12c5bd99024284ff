/* Draws one bin packet: rebuilds its triangles, gives each an id in the tile, and rasterizes. */
#include "tile.h"

/* Marks each id that the planes hold in `ranks`, or replaces it by what `ranks` says. */
static void visit_ids(tile_state *tile, bool blended, bool replace)
{
    for (uint32_t i = 0; i < tile->block_count; i++) {
        uint32_t block = tile->blocks[i];
        uint32_t planes = blended ? tile->layers.used[block] : tile->plan->samples;
        for (uint32_t plane = 0; plane < planes; plane++) {
            uint32_t *ids = tile->ids + first_word(plane, block);
            for (uint32_t *id = ids; id < ids + TSR_BLOCK_PIXELS; id++) {
                if (replace)
                    *id = tile->ranks[*id];
                else
                    tile->ranks[*id] = *id != 0;
            }
        }
    }
}

/* Forgets the triangles that own nothing any more, and renumbers the rest. */
static void compact_ids(tile_state *tile, bool blended)
{
    write_regions(tile, tile->regions);
    zero_bytes(tile->ranks, tile->id_count * sizeof *tile->ranks);
    visit_ids(tile, blended, false);
    uint32_t kept = 1;
    for (uint32_t id = 1, stretch = 0; id < tile->id_count; id++) {
        for (; stretch < tile->stretch_count && tile->stretches[stretch] == id; stretch++)
            tile->stretches[stretch] = (uint16_t)kept;
        if (tile->ranks[id]) {
            tile->keys[kept] = tile->keys[id];
            tile->ranks[id] = (uint16_t)kept++;
        }
    }
    visit_ids(tile, blended, true);
    tile->id_count = kept;
    tile->stats.tile_compactions++;
}

static void list_triangles(tile_state *tile, const bin_packet *packet)
{
    const cluster_cursor *cluster = &tile->cluster;
    const int32_t first_key = (int32_t)(packet->cluster << KEY_TRIANGLE_BITS);
    uint32_t *keys = (uint32_t *)tile->keys + tile->id_count;
    uint32_t count = 0;

#if TSR_LANES >= 8
    for (uint32_t first = 0; first < cluster->triangle_count; first += TSR_LANES) {
        uint32_t bits = (uint32_t)(packet->triangles.words[first / 64] >> first % 64);
        tsr_store_selected(keys + count, bits, tsr_lane_numbers() + (first_key + (int32_t)first));
        count += tsr_store_selected(tile->corners + count, bits,
                                    tsr_vi_load(cluster->corners + first) & CORNER_MASK);
    }
#else
    for (uint32_t word = 0; word < 2; word++) {
        for (uint64_t bits = packet->triangles.words[word]; bits; bits &= bits - 1) {
            uint32_t triangle = 64 * word + (uint32_t)__builtin_ctzll(bits);
            keys[count] = (uint32_t)first_key + triangle;
            tile->corners[count++] = cluster->corners[triangle] & CORNER_MASK;
        }
    }
#endif

    tsr_vi_store(tile->corners + count, tsr_vi_splat(0));
    tile->corner_count = count;
    tile->first_id = tile->id_count;
    if (cluster->draw != tile->latest_draw && tile->stretch_count < SORTED_PACKETS)
        tile->stretches[tile->stretch_count++] = (uint16_t)tile->id_count;
    tile->latest_draw = cluster->draw;
    if (keeps_ids(tile->plan))
        tile->id_count += count;
}

static float farthest_in(const tile_state *tile, uint32_t regions)
{
    tsr_vf farthest = tsr_vf_splat(-1);
    FOR_EACH_VECTOR(lane)
        farthest =
            tsr_vf_select(tsr_mask_from_bits(regions, lane),
                          tsr_vf_max(farthest, tsr_vf_load(tile->farthest + lane)), farthest);
    return tsr_vf_highest(farthest);
}

void draw_packet(tile_state *tile, const bin_packet *packet)
{
    if (tile->id_count + TSR_MESHLET_TRIANGLES > MOST_IDS)
        compact_ids(tile, packet->blended);
    cluster_seek(&tile->cluster, packet->cluster);
    cluster_list(&tile->cluster);
    list_triangles(tile, packet);
    cluster_narrow(&tile->cluster, tile->corners, tile->corner_count);
    cluster_transform(&tile->cluster, false);
    tile->has_planes = false;

    float farthest = farthest_in(tile, packet->regions);
    if (packet->clipped)
        set_up_pieces(tile, cluster_clip(&tile->cluster, tile->corners[0], &tile->fan), farthest);
    else
        set_up_triangles(tile, farthest);
    if (tile->setup.pair_count && (packet->regions & tile->unwritten))
        write_regions(tile, packet->regions);
    rasterize(tile);
    if (!packet->blended)
        tile->stale_regions |= packet->regions & ~tile->unwritten;
}
