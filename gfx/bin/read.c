/*
 * Hands out the packets of one tile's bin, sorted by depth. The order only saves work, and never
 * changes the picture. So a bin that is too long to sort at once is simply taken in batches. In a
 * pass whose order counts, each batch is a range of clusters, and only deferred runs go by depth.
 */
#include "fill.h"

static void start_list(bin_stage *bin, const bin_pool *pool)
{
    const tile_area *tile = bin->context.tile;
    bin->reader.pool = pool;
    bin->reader.next_link = state_at(pool, tile->column, tile->row).head;
    bin->reader.unread_cluster = 0;
}

void bin_open(bin_stage *bin, const bin_pool *pool, packet_kind kind)
{
    bin_reader *reader = &bin->reader;
    reader->kind = kind;
    reader->totals = (bin_totals){0};
    reader->place = reader->count = reader->batch_count = reader->next_link = 0;
    reader->next_cluster = pool ? bin->context.plan->cluster_count : 0;
    if (pool)
        start_list(bin, pool);
}

static void add_to_totals(bin_totals *totals, const bin_packet *packet)
{
    totals->triangles += packet->triangle_count;
    totals->blended_triangles += packet->blended ? packet->triangle_count : 0;
    totals->small_blended_triangles +=
        packet->blended && packet->small ? packet->triangle_count : 0;
}

/* Floats that are not negative sort as their bits do. */
static uint32_t depth_bits_of(const bin_packet *packet)
{
    uint32_t bits;
    copy_bytes(&bits, &packet->nearest, sizeof bits);
    return bits;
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
        add_to_totals(&reader->totals, packet);
        if (packet->blended != blended)
            continue;
        reader->sort_keys[count] = blended ? ~depth_bits_of(packet) : depth_bits_of(packet);
        reader->packet_indices[count] = reader->packet_indices[i];
        reader->order[count] = (uint16_t)count;
        count++;
    }
    tsr_sort_by_key(reader->order, count, reader->sort_keys);
    reader->next_link = link;
    reader->place = 0;
    reader->count = count;
}

static const bin_packet *packet_at(const bin_reader *reader, uint32_t place)
{
    return &reader->pool->packets[reader->packet_indices[reader->order[place]]];
}

/* Lists the unread packets of clusters below `end`. Returns false if they are too many. */
static bool list_range(bin_reader *reader, uint32_t end)
{
    bin_totals totals = reader->totals;
    uint32_t count = 0;
    for (uint32_t link = reader->next_link; link; link = reader->pool->links[link - 1]) {
        const bin_packet *packet = &reader->pool->packets[link - 1];
        if (packet->cluster < reader->unread_cluster || packet->cluster >= end)
            continue;
        add_to_totals(&totals, packet);
        if (packet->blended)
            continue;
        if (count == BATCH_PACKETS)
            return false;
        reader->sort_keys[count] = packet->cluster;
        reader->packet_indices[count] = link - 1;
        reader->order[count] = (uint16_t)count;
        count++;
    }
    reader->totals = totals;
    reader->batch_count = count;
    return true;
}

/* One cluster's packets always fit, so halving the range ends. */
static void sort_range(bin_reader *reader, uint32_t cluster_count)
{
    uint32_t end = cluster_count;
    while (!list_range(reader, end))
        end -= (end - reader->unread_cluster) / 2;
    tsr_sort_by_key(reader->order, reader->batch_count, reader->sort_keys);
    reader->unread_cluster = end;
    reader->next_link = end < cluster_count ? reader->next_link : 0;
    reader->place = reader->count = 0;
}

/* Returns false if there is no more to read. The batch that it finds may be empty. */
static bool read_on(bin_stage *bin)
{
    bin_reader *reader = &bin->reader;
    const uint32_t cluster_count = bin->context.plan->cluster_count;
    if (reader->next_link && reader->kind == PACKETS_BY_RUN) {
        sort_range(reader, cluster_count);
    } else if (reader->next_link) {
        sort_batch(reader);
    } else if (reader->next_cluster < cluster_count) {
        /* A tile reads its opaque packets exactly once, so that is when they are counted. */
        reader->next_cluster =
            bin_next_part(bin, reader->next_cluster, reader->kind != BLENDED_PACKETS);
        start_list(bin, &bin->private_pool);
    } else {
        return false;
    }
    return true;
}

binned_run bin_next_run(bin_stage *bin)
{
    bin_reader *reader = &bin->reader;
    while (reader->count == reader->batch_count) {
        if (!read_on(bin))
            return (binned_run){0};
    }
    const pass_plan *plan = bin->context.plan;
    const uint32_t first = reader->place = reader->count;
    const draw_plan *draw = &plan->draws[draw_of_cluster(plan, packet_at(reader, first)->cluster)];
    for (; reader->count < reader->batch_count; reader->count++) {
        const bin_packet *packet = packet_at(reader, reader->count);
        if (packet->cluster >= draw->run_end)
            break;
        reader->sort_keys[reader->order[reader->count]] = depth_bits_of(packet);
    }
    return (binned_run){draw->run, reader->count - first};
}

void bin_sort_run(bin_stage *bin)
{
    bin_reader *reader = &bin->reader;
    tsr_sort_by_key(reader->order + reader->place, reader->count - reader->place,
                    reader->sort_keys);
}

const bin_packet *bin_next(bin_stage *bin)
{
    bin_reader *reader = &bin->reader;
    while (reader->place == reader->count) {
        if (reader->kind == PACKETS_BY_RUN || !read_on(bin))
            return NULL;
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
