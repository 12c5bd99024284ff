/*
 * Adds one triangle's blocks to the ordered list. These are inlined into the loop over its blocks.
 */
#ifndef GFX_RASTER_ORDERED_H
#define GFX_RASTER_ORDERED_H

#include "state.h"

/* What changes with every block. It is apart from the list so that it can stay in registers. */
typedef struct piece_writer {
    tsr_vm out_of_order;
    const float *ceiling;
    tsr_covered_block *next;
    uint32_t fragments;
} piece_writer;

static inline bool has_room_for_piece(order_check *ordered)
{
    ordered->failed |= ordered->list.piece_count == MOST_ORDERED_TRIANGLES ||
                       ordered->list.block_count + TSR_CELL_BLOCKS > MOST_ORDERED_BLOCKS;
    return !ordered->failed;
}

TSR_INLINE piece_writer begin_piece(raster_stage *raster)
{
    ordered_list *list = &raster->ordered.list;
    return (piece_writer){~tsr_every_lane(), raster->destination.ceiling,
                          list->blocks + list->block_count, 0};
}

/* Takes a block's fragments, which are NaN where there is none. A tie counts as out of order. */
TSR_INLINE void add_to_piece(raster_stage *raster, piece_writer *writer, size_t word,
                             const tsr_vf z[TSR_BLOCK_VECTORS])
{
    uint32_t pixels = 0;
    FOR_EACH_VECTOR(lane) {
        float *depths = raster->ordered.latest + word + lane;
        const tsr_vf own = z[lane / TSR_LANES], latest = tsr_vf_load(depths);
        const tsr_vm shown = tsr_vf_less(own, tsr_vf_load(writer->ceiling + word + lane));
        writer->out_of_order |= shown & ~tsr_vf_less(own, latest);
        tsr_vf_store(depths, tsr_vf_min(own, latest));
        pixels |= tsr_mask_bits(shown) << lane;
    }
    *writer->next = (tsr_covered_block){(uint16_t)(word / TSR_BLOCK_PIXELS), (uint16_t)pixels, 0};
    writer->next += pixels != 0;
    writer->fragments += count_bits(pixels);
}

TSR_INLINE void end_piece(order_check *ordered, const piece_writer *writer, uint32_t id)
{
    ordered_list *list = &ordered->list;
    const uint32_t first = list->block_count;
    list->block_count = (uint32_t)(writer->next - list->blocks);
    list->pieces[list->piece_count] =
        (struct ordered_piece){(uint16_t)id, (uint16_t)first, (uint16_t)(list->block_count - first),
                               (uint16_t)writer->fragments};
    list->piece_count += writer->fragments != 0;
    ordered->failed |= tsr_any(writer->out_of_order);
}

#endif
