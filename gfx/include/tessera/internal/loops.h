/*
 * NOT PART OF THE API: the loops that TSR_SHADER puts round a shader's functions. The source is a
 * constant, so the functions are inlined, and a caller's shader is as fast as a built-in one.
 *
 * Pixels go through three loops: one asks where each lookup reads, one reads the texels, and one
 * makes the colours. Reading for many pixels at once lets their cache misses overlap.
 */
#ifndef TESSERA_INTERNAL_LOOPS_H
#define TESSERA_INTERNAL_LOOPS_H

#include "../shader/source.h"
#include "program.h"
#include "table.h"

/* A block's two vectors share enough to unroll. Four or sixteen would bloat the code. */
#if TSR_LANES == 8
#define TSR_UNROLL_BLOCK TSR_UNROLL
#else
#define TSR_UNROLL_BLOCK
#endif

/* The values that the vertex function writes. */
TSR_INLINE uint32_t tsr_outputs_of(const tsr_shader_source *source)
{
    return source->varyings + 2 * source->facet_values;
}

TSR_INLINE tsr_shader_traits tsr_traits_of(const tsr_shader_source *source)
{
    return (tsr_shader_traits){
        .varyings = source->varyings,
        .facet_values = source->facet_values,
        .plane_floats = TSR_PLANE_FLOATS(source->varyings, source->facet_values),
        .lookups = source->lookups,
        .flat_varyings = source->flat_varyings,
        .rigid = source->rigid,
        .positionless = source->positionless,
        .in_linear_light = source->in_linear_light,
        .complete = source->vertex && source->pixel && (source->locate || !source->lookups),
    };
}

TSR_INLINE void tsr_vertex_loop(const tsr_shader_source *source, tsr_vertex_batch *restrict batch,
                                uint32_t varyings_kept, bool consecutive)
{
    const tsr_draw_state *draw = batch->draw;
    const tsr_instance instance = *batch->instance; /* So that no store can seem to change it. */
    const uint32_t first = batch->first, end = batch->end;
    for (uint32_t i = batch->begin; i < end; i += TSR_LANES) {
        tsr_vertices in = {
            .draw = draw,
            .instance = &instance,
            .variant = source->variant,
            .internal.consecutive = consecutive,
            .internal.first = first + i,
            .internal.indices = consecutive ? tsr_vi_splat(0) : tsr_vi_load(batch->indices + i),
        };
        tsr_vf varyings[TSR_MAX_VARYINGS];
        TSR_UNROLL
        for (uint32_t v = varyings_kept; v < (varyings_kept + 3) / 4 * 4; v++)
            varyings[v] = tsr_vf_splat(0);
        tsr_vf4 clip = source->vertex(&in, varyings);
        tsr_vf_store(&batch->clip[0][i], clip.x);
        tsr_vf_store(&batch->clip[1][i], clip.y);
        tsr_vf_store(&batch->clip[2][i], clip.z);
        tsr_vf_store(&batch->clip[3][i], clip.w);
        TSR_UNROLL
        for (uint32_t v = 0; v < varyings_kept; v += 4)
            tsr_table_store(batch->varyings[v / 4], i, varyings + v);
    }
}

TSR_INLINE void tsr_run_vertices(const tsr_shader_source *source, tsr_vertex_batch *batch,
                                 uint32_t varyings_kept)
{
    if (TSR_LANES == 1)
        tsr_vertex_loop(source, batch, varyings_kept, !batch->indices);
    else if (batch->indices)
        tsr_vertex_loop(source, batch, varyings_kept, false);
    else
        tsr_vertex_loop(source, batch, varyings_kept, true);
}

TSR_INLINE uint32_t tsr_slots_per_lookup(const tsr_shader_source *source)
{
    uint32_t fit =
        TSR_TEXEL_SCRATCH_BYTES / sizeof(tsr_texel_slot) / (source->lookups ? source->lookups : 1);
    return fit < TSR_MOST_SLOTS ? fit / TSR_BLOCK_VECTORS * TSR_BLOCK_VECTORS : TSR_MOST_SLOTS;
}

TSR_INLINE tsr_pixels tsr_pixels_at(const tsr_shader_source *source, const tsr_pixel_batch *batch,
                                    size_t index, tsr_covered_block covered, size_t lane,
                                    bool mixed)
{
    const size_t block = covered.block;
    tsr_pixels in = {.draw = batch->draw,
                     .variant = source->variant,
                     .internal = {
                         .slots = (tsr_texel_slot *)batch->texel_scratch +
                                  index * TSR_BLOCK_VECTORS + lane / TSR_LANES,
                         .slots_per_lookup = tsr_slots_per_lookup(source),
                         .lookups = source->lookups,
                         .varyings = source->varyings,
                         .cell_x = batch->cell_x,
                         .cell_y = batch->cell_y,
                         .x = tsr_vf_load(&tsr_block_x[block % 16][lane % 4]),
                         .y = tsr_vf_load(&tsr_block_y[block / 16 % 16][lane]),
                         .planes = batch->planes + (mixed ? 0 : covered.offset),
                         .mixed = mixed,
                         .offsets = mixed ? batch->offsets + index * TSR_BLOCK_PIXELS + lane : NULL,
                     }};
    if (TSR_LANES == 1 && mixed) /* One lane is of one triangle. */
        in.internal.planes += *in.internal.offsets;
    if (mixed && __builtin_expect(block >= TSR_CELL_BLOCKS, 0)) {
        size_t word = (block - TSR_FIRST_GATHERED_BLOCK) * TSR_BLOCK_PIXELS + lane;
        tsr_vi position = tsr_vi_load(batch->positions + word);
        in.internal.x = tsr_to_vf(position & 0xff);
        in.internal.y = tsr_to_vf((position >> 8) & 0xff);
    }
    return in;
}

/* With a `steady_level`, the compiler drops the arithmetic for the first lookup's own. */
TSR_INLINE void tsr_locate_range(const tsr_shader_source *source, const tsr_pixel_batch *batch,
                                 size_t first, size_t end, tsr_lookup *lookups,
                                 const tsr_vi *steady_level, bool masking, bool mixed)
{
    tsr_texel_slot *slots = batch->texel_scratch;
    const size_t stride = tsr_slots_per_lookup(source);
    for (size_t i = first; i < end; i++) {
        const tsr_covered_block covered = batch->blocks[i];
        TSR_UNROLL_BLOCK
        for (size_t lane = 0; lane < TSR_BLOCK_PIXELS; lane += TSR_LANES) {
            const bool skipped = TSR_LANES == 1 && !((covered.pixels >> lane) & 1);
            if (!skipped) {
                tsr_pixels in = tsr_pixels_at(source, batch, i, covered, lane, mixed);
                in.alpha_only = masking;
                source->locate(&in, lookups);
            }
            if (steady_level)
                lookups[0].level = *steady_level;
            TSR_UNROLL
            for (size_t k = 0; k < source->lookups; k++) {
                tsr_texel_slot *slot =
                    &slots[k * stride + i * TSR_BLOCK_VECTORS + lane / TSR_LANES];
                slot->u = tsr_bits_of(lookups[k].u);
                slot->v = tsr_bits_of(lookups[k].v);
                slot->level = skipped ? tsr_vi_splat(-1) : lookups[k].level;
            }
        }
    }
}

/* Fewer blocks of one triangle than this do not repay a probe. */
#define TSR_BLOCKS_WORTH_PROBING 6

/* Locates the blocks from `first` that are of one triangle, if steady. Returns where it ended. */
TSR_INLINE size_t tsr_locate_steadily(const tsr_shader_source *source, const tsr_pixel_batch *batch,
                                      size_t first, tsr_lookup *lookups, bool masking)
{
    const tsr_covered_block *blocks = batch->blocks;
    if (first + TSR_BLOCKS_WORTH_PROBING > batch->block_count ||
        blocks[first + TSR_BLOCKS_WORTH_PROBING - 1].offset != blocks[first].offset)
        return first;
    uint32_t columns = 0, rows = 0;
    size_t end = first;
    for (; end < batch->block_count && blocks[end].offset == blocks[first].offset; end++) {
        columns |= 1U << blocks[end].block % 16;
        rows |= 1U << blocks[end].block / 16 % 16;
    }
    const int left = __builtin_ctz(columns), right = 32 - __builtin_clz(columns);
    const int top = __builtin_ctz(rows), bottom = 32 - __builtin_clz(rows);

    tsr_pixels probe = tsr_pixels_at(source, batch, first, blocks[first], 0, false);
    probe.alpha_only = masking;
    probe.internal.is_probe = true;
    probe.internal.x = tsr_vf_splat((float)(2 * (left + right)));
    probe.internal.y = tsr_vf_splat((float)(2 * (top + bottom)));
    probe.internal.reach = (float)(2 * (right - left + bottom - top));
    lookups[0].is_steady = false;
    source->locate(&probe, lookups);
    if (!lookups[0].is_steady)
        return first;
    const tsr_vi level = lookups[0].level;
    tsr_locate_range(source, batch, first, end, lookups, &level, masking, false);
    return end;
}

TSR_INLINE void tsr_locate_blocks(const tsr_shader_source *source, const tsr_pixel_batch *batch,
                                  bool masking, bool mixed)
{
    tsr_lookup lookups[TSR_MAX_LOOKUPS];
    TSR_UNROLL
    for (size_t k = 0; k < source->lookups; k++)
        lookups[k] = (tsr_lookup){.texture = NULL};

    /* The copy of the loop pays only in wide vectors, and where one lookup is most of the work. */
    size_t done = 0;
    if (TSR_LANES >= 8 && !mixed && source->lookups <= 2) {
        for (size_t end; (end = tsr_locate_steadily(source, batch, done, lookups, masking)) > done;)
            done = end;
    }
    tsr_locate_range(source, batch, done, batch->block_count, lookups, NULL, masking, mixed);

    TSR_UNROLL
    for (size_t k = 0; k < source->lookups; k++) {
        if (!lookups[k].carries)
            tsr_read_slots(lookups[k].texture,
                           (tsr_texel_slot *)batch->texel_scratch +
                               k * tsr_slots_per_lookup(source),
                           batch->block_count * TSR_BLOCK_VECTORS, lookups[k].in_linear_light);
    }
}

TSR_INLINE void tsr_shade_blocks(const tsr_shader_source *source, const tsr_pixel_batch *batch,
                                 bool mixed)
{
    for (size_t i = 0; i < batch->block_count; i++) {
        const tsr_covered_block covered = batch->blocks[i];
        const uint32_t pixels = covered.pixels;
        tsr_vi *colors = (tsr_vi *)(batch->colors + (batch->colors_in_order ? i : covered.block) *
                                                        TSR_BLOCK_PIXELS);
        TSR_UNROLL_BLOCK
        for (size_t lane = 0; lane < TSR_BLOCK_PIXELS; lane += TSR_LANES) {
            if ((TSR_LANES == 1 || (TSR_LANES == 4 && mixed)) &&
                !((pixels >> lane) & TSR_ALL_LANES))
                continue;
            tsr_pixels in = tsr_pixels_at(source, batch, i, covered, lane, mixed);
            tsr_vi color = source->pixel(&in) | (int32_t)batch->alpha;
            tsr_vi *old = &colors[lane / TSR_LANES];
            *old = mixed ? tsr_vi_select(tsr_mask_from_bits(pixels, lane), color, *old) : color;
        }
    }
}

TSR_INLINE void tsr_mask_blocks(const tsr_shader_source *source, const tsr_pixel_batch *batch,
                                bool mixed)
{
    for (size_t i = 0; i < batch->block_count; i++) {
        const tsr_covered_block covered = batch->blocks[i];
        uint32_t kept = 0;
        for (size_t lane = 0; lane < TSR_BLOCK_PIXELS; lane += TSR_LANES) {
            if (TSR_LANES == 1 && !((covered.pixels >> lane) & 1))
                continue;
            tsr_pixels in = tsr_pixels_at(source, batch, i, covered, lane, mixed);
            tsr_vm own = source->coverage
                             ? source->coverage(&in)
                             : tsr_reaches_cutoff(&in, tsr_unpack_color(source->pixel(&in)).a);
            kept |= tsr_mask_bits(own) << lane;
        }
        batch->blocks[i].pixels &= (uint16_t)kept;
    }
}

/* Takes as many blocks at a time as there are texel slots for. */
TSR_INLINE void tsr_run_blocks(const tsr_shader_source *source, const tsr_pixel_batch *shared,
                               bool masking, bool mixed)
{
    /* With private copies, the compiler knows that storing a colour changes none of this. */
    const tsr_draw_state draw = *shared->draw;
    tsr_pixel_batch batch = *shared;
    batch.draw = &draw;
    const uint32_t most = tsr_slots_per_lookup(source) / TSR_BLOCK_VECTORS;

    for (uint32_t left = shared->block_count; left > 0; left -= batch.block_count) {
        batch.block_count = source->lookups && left > most ? most : left;
        if (source->lookups)
            tsr_locate_blocks(source, &batch, masking, mixed);
        if (masking)
            tsr_mask_blocks(source, &batch, mixed);
        else
            tsr_shade_blocks(source, &batch, mixed);
        batch.blocks += batch.block_count;
        if (batch.colors_in_order)
            batch.colors += (size_t)batch.block_count * TSR_BLOCK_PIXELS;
        if (mixed)
            batch.offsets += (size_t)batch.block_count * TSR_BLOCK_PIXELS;
    }
}

TSR_INLINE void tsr_run_pixels(const tsr_shader_source *source, const tsr_pixel_batch *batch,
                               bool masking)
{
    if (TSR_LANES == 1) /* One lane gains too little from a second copy of the shader. */
        tsr_run_blocks(source, batch, masking, batch->offsets != NULL);
    else if (batch->offsets)
        tsr_run_blocks(source, batch, masking, true);
    else
        tsr_run_blocks(source, batch, masking, false);
}

#endif
