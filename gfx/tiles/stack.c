/*
 * The quick way to blend. Panes and particles, sorted by depth, mostly reach every pixel from far
 * to near. While they do, a list of each one's blocks says all that the layers would. Nothing is
 * shaded until the list is complete, so giving up costs only the rasterizing.
 */
#include "tile.h"

void begin_stack(tile_state *tile)
{
    blend_stack *stack = &tile->stack;
    for (uint32_t i = 0; i < tile->block_count; i++) {
        const size_t word = first_word(0, tile->blocks[i]);
        FOR_EACH_VECTOR(lane)
            tsr_vf_store(stack->top + word + lane, tsr_vf_load(tile->ceiling + word + lane));
    }
    stack->span_count = stack->piece_count = 0;
    stack->failed = false;
    forget_ids(tile);
}

static void composite_piece(tile_state *tile, shading_run *run, const struct stacked_piece *piece)
{
    const size_t offset = (size_t)(piece->id - run->first) * run->stride;
    run->batch.spans = tile->stack.spans + piece->first_span;
    run->batch.span_count = piece->span_count;
    if (run->is_flat) {
        blend_color(tile, &run->batch, tile->flat_colors[offset]);
    } else {
        run->batch.planes = tile->planes + offset;
        shade_run(tile, run, piece->span_count);
    }
    tile->stats.fragments_shaded += piece->fragments;
}

void composite_stack(tile_state *tile)
{
    const struct stacked_piece *piece = tile->stack.pieces, *end = piece + tile->stack.piece_count;
    tile->keys[tile->id_count] = NO_KEY;

    /* A packet's pieces are together in the list, and a run takes whole packets. */
    shading_run run = {.end = 1};
    while (piece < end) {
        begin_run(tile, &run, tile->keys);
        for (; piece < end && piece->id < run.end; piece++)
            composite_piece(tile, &run, piece);
    }
}
