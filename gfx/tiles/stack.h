/* Puts a blended triangle's blocks on a tile's stack. stack.c has the rest. */
#ifndef GFX_TILES_STACK_H
#define GFX_TILES_STACK_H

#include "tile.h"

/* What changes with every block, apart from the stack so that it can stay in registers. */
typedef struct stack_writer {
    tsr_vm out_of_order;
    const float *ceiling;
    tsr_span *next;
    uint32_t fragments;
} stack_writer;

static inline bool has_room_to_stack(blend_stack *stack)
{
    stack->failed |= stack->piece_count == MOST_STACKED_TRIANGLES ||
                     stack->span_count + TSR_CELL_BLOCKS > MOST_STACKED_SPANS;
    return !stack->failed;
}

TSR_INLINE stack_writer begin_piece(tile_state *tile)
{
    return (stack_writer){~tsr_every_lane(), tile->ceiling,
                          tile->stack.spans + tile->stack.span_count, 0};
}

/* Takes a block's fragments, which are NaN where there is none. Ties are left to the layers. */
TSR_INLINE void add_to_stack(tile_state *tile, stack_writer *writer, size_t word,
                             const tsr_vf z[TSR_BLOCK_VECTORS])
{
    uint32_t pixels = 0;
    FOR_EACH_VECTOR(lane) {
        float *top = tile->stack.top + word + lane;
        const tsr_vf own = z[lane / TSR_LANES], latest = tsr_vf_load(top);
        const tsr_vm shown = tsr_vf_less(own, tsr_vf_load(writer->ceiling + word + lane));
        writer->out_of_order |= shown & ~tsr_vf_less(own, latest);
        tsr_vf_store(top, tsr_vf_min(own, latest));
        pixels |= tsr_mask_bits(shown) << lane;
    }
    *writer->next = (tsr_span){(uint16_t)(word / TSR_BLOCK_PIXELS), (uint16_t)pixels, 0};
    writer->next += pixels != 0;
    writer->fragments += count_bits(pixels);
}

TSR_INLINE void end_piece(blend_stack *stack, const stack_writer *writer, uint32_t id)
{
    const uint32_t first = stack->span_count;
    stack->span_count = (uint32_t)(writer->next - stack->spans);
    stack->pieces[stack->piece_count] =
        (struct stacked_piece){(uint16_t)id, (uint16_t)first, (uint16_t)(stack->span_count - first),
                               (uint16_t)writer->fragments};
    stack->piece_count += writer->fragments != 0;
    stack->failed |= tsr_any(writer->out_of_order);
}

#endif
