/*
 * Hands out ids as triangles reach the tile. Ids are small and dense, so shading can index tables
 * by them, which it could not do with keys. When they run out, those of hidden triangles are taken
 * back. So any number of triangles can pass through a tile.
 */
#include "ids.h"

#include "covers.h"

typedef enum id_visit {
    MARK_AS_USED,
    RENUMBER,
} id_visit;

/* Visits each id that the buffer being drawn into holds. */
static void visit_ids(raster_stage *raster, id_visit visit)
{
    const tile_area *tile = raster->context.tile;
    const bool blended = raster->destination.output == TO_K_BUFFER;
    uint32_t(*buffers)[BUFFER_WORDS] = blended ? raster->k_buffer.ids : raster->visibility;
    for (uint32_t i = 0; i < tile->block_count; i++) {
        const uint32_t block = tile->blocks[i];
        const uint32_t count =
            blended ? raster->k_buffer.layers_used[block] : raster->destination.sample_count;
        for (uint32_t buffer = 0; buffer < count; buffer++) {
            uint32_t *ids = buffers[buffer] + word_of_block(block);
            for (uint32_t *id = ids; id < ids + TSR_BLOCK_PIXELS; id++) {
                if (visit == RENUMBER)
                    *id = raster->new_ids[*id];
                else
                    raster->new_ids[*id] = *id != 0;
            }
        }
    }
}

/* Forgets the triangles that own nothing any more, and renumbers the rest in the same order. */
static void compact_ids(raster_stage *raster)
{
    triangle_table *table = &raster->triangles;
    covers_expand(raster, raster->context.tile->regions);
    zero_bytes(raster->new_ids, table->id_count * sizeof *raster->new_ids);
    visit_ids(raster, MARK_AS_USED);

    uint32_t kept = 1;
    for (uint32_t id = 1, start = 0; id < table->id_count; id++) {
        for (; start < table->draw_start_count && table->draw_starts[start] == id; start++)
            table->draw_starts[start] = (uint16_t)kept;
        if (raster->new_ids[id]) {
            table->keys[kept] = table->keys[id];
            raster->new_ids[id] = (uint16_t)kept++;
        }
    }
    visit_ids(raster, RENUMBER);
    table->id_count = kept;
    raster->context.stats->tile_compactions++;
}

uint32_t ids_add(raster_stage *raster, const cluster_cursor *cluster, const int32_t *keys)
{
    triangle_table *table = &raster->triangles;
    if (table->id_count + TSR_MESHLET_TRIANGLES > MOST_IDS)
        compact_ids(raster);
    const uint32_t first = table->id_count;
    for (uint32_t i = 0; i < cluster->selected_count; i += TSR_LANES)
        tsr_vi_store(table->keys + first + i, tsr_vi_load(keys + i));

    if (cluster->draw != raster->latest_draw && table->draw_start_count < MOST_DRAW_STARTS)
        table->draw_starts[table->draw_start_count++] = (uint16_t)first;
    raster->latest_draw = cluster->draw;
    table->id_count += cluster->selected_count;
    table->keys[table->id_count] = NO_KEY;
    return first;
}
