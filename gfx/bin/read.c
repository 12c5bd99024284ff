/*
 * Hands out the packets of one tile's bin, sorted by depth. The order only saves work, and never
 * changes the picture. So a bin that is too long to sort at once is simply taken in batches.
 */
#include "fill.h"

static void start_list(bin_stage *bin, const bin_pool *pool)
{
    const tile_area *tile = bin->context.tile;
    bin->reader.pool = pool;
    bin->reader.next_link = state_at(pool, tile->column, tile->row).head;
}

void bin_open(bin_stage *bin, const bin_pool *pool, packet_kind kind)
{
    bin_reader *reader = &bin->reader;
    reader->kind = kind;
    reader->totals = (bin_totals){0};
    reader->place = reader->count = reader->next_link = 0;
    reader->next_cluster = pool ? bin->context.plan->cluster_count : 0;
    if (pool)
        start_list(bin, pool);
}

static void sort_batch(bin_reader *reader)
{
    const bin_packet *packets = reader->pool->packets;
    const bool blended = reader->kind == BLENDED_PACKETS;
    uint32_t link = reader->next_link, listed = 0, count = 0;
    for (; link && listed < BATCH_PACKETS; link = reader->pool->links[link - 1]) {
        __builtin_prefetch(&packets[link - 1]);
        reader->packet_indices[listed++] = link - 1;
    }
    for (uint32_t i = 0; i < listed; i++) {
        const bin_packet *packet = &packets[reader->packet_indices[i]];
        reader->totals.triangles += packet->triangle_count;
        reader->totals.blended_triangles += packet->blended ? packet->triangle_count : 0;
        reader->totals.small_blended_triangles +=
            packet->blended && packet->small ? packet->triangle_count : 0;
        if (packet->blended != blended)
            continue;
        uint32_t depth; /* Floats that are not negative sort as their bits do. */
        copy_bytes(&depth, &packet->nearest, sizeof depth);
        reader->depth_bits[count] = blended ? ~depth : depth;
        reader->packet_indices[count] = reader->packet_indices[i];
        reader->order[count] = (uint16_t)count;
        count++;
    }
    tsr_sort_by_key(reader->order, count, reader->depth_bits);
    reader->next_link = link;
    reader->place = 0;
    reader->count = count;
}

static const bin_packet *packet_at(const bin_reader *reader, uint32_t place)
{
    return &reader->pool->packets[reader->packet_indices[reader->order[place]]];
}

const bin_packet *bin_next(bin_stage *bin)
{
    bin_reader *reader = &bin->reader;
    while (reader->place == reader->count) {
        if (reader->next_link) {
            sort_batch(reader);
        } else if (reader->next_cluster < bin->context.plan->cluster_count) {
            /* A tile reads its opaque packets exactly once, so that is when they are counted. */
            reader->next_cluster =
                bin_next_part(bin, reader->next_cluster, reader->kind == OPAQUE_PACKETS);
            start_list(bin, &bin->private_pool);
        } else {
            return NULL;
        }
    }
    return packet_at(reader, reader->place++);
}

const bin_packet *bin_peek(const bin_stage *bin, uint32_t ahead)
{
    const bin_reader *reader = &bin->reader;
    return reader->place + ahead < reader->count ? packet_at(reader, reader->place + ahead) : NULL;
}

uint32_t bin_skip_batch(bin_stage *bin)
{
    bin_reader *reader = &bin->reader;
    uint32_t triangles = 0;
    while (reader->place < reader->count)
        triangles += packet_at(reader, reader->place++)->triangle_count;
    return triangles;
}

bin_totals bin_read_totals(const bin_stage *bin)
{
    return bin->reader.totals;
}
