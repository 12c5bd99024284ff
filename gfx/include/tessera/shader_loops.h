/*
 * The loops that TSR_SHADER puts round a shader's functions. The source is a constant, so the
 * functions are inlined, and a caller's shader is as fast as a built-in one. Include shader.h.
 */
#ifndef TESSERA_SHADER_LOOPS_H
#define TESSERA_SHADER_LOOPS_H

#define TSR_BLOCK_VECTORS (TSR_BLOCK_PIXELS / TSR_LANES)

TSR_INLINE void tsr_vertex_loop(const tsr_shader_source *source, tsr_vertex_batch *restrict batch,
                                uint32_t varyings_kept, bool consecutive)
{
    for (uint32_t i = 0; i < batch->count; i += TSR_LANES) {
        tsr_vertices in = {
            .draw = batch->draw,
            .instance = batch->instance,
            .variant = source->variant,
            .consecutive = consecutive,
            .first = batch->first + i,
            .indices = consecutive ? tsr_vi_splat(0) : tsr_vi_load(batch->indices + i),
        };
        tsr_vf varyings[TSR_MAX_VARYINGS];
        tsr_vf4 clip = source->vertex(&in, varyings);
        tsr_vf_store(&batch->clip[0][i], clip.x);
        tsr_vf_store(&batch->clip[1][i], clip.y);
        tsr_vf_store(&batch->clip[2][i], clip.z);
        tsr_vf_store(&batch->clip[3][i], clip.w);
        TSR_UNROLL
        for (uint32_t v = 0; v < varyings_kept; v++)
            tsr_vf_store(&batch->varyings[v][i], varyings[v]);
    }
}

TSR_INLINE void tsr_run_vertices(const tsr_shader_source *source, tsr_vertex_batch *batch,
                                 uint32_t varyings_kept)
{
    if (batch->indices)
        tsr_vertex_loop(source, batch, varyings_kept, false);
    else
        tsr_vertex_loop(source, batch, varyings_kept, true);
}

typedef enum tsr_step {
    TSR_STEP_LOCATE,
    TSR_STEP_COVERAGE,
    TSR_STEP_PIXEL,
} tsr_step;

TSR_INLINE tsr_vm tsr_reaches_cutoff(const tsr_pixels *in, tsr_vf alpha)
{
    return tsr_vf_less_equal(tsr_vf_splat(in->draw->material->alpha_cutoff), alpha);
}

/* Runs one step on the vector that begins at `lane` of a span. Returns the lanes that are kept. */
TSR_INLINE uint32_t tsr_run_vector(const tsr_shader_source *source, const tsr_pixel_batch *batch,
                                   tsr_span span, uint32_t lane, tsr_footprint *footprints,
                                   tsr_step step, bool mixed)
{
    const uint32_t stride = TSR_PLANE_FLOATS(source->varyings);
    const size_t word = (size_t)span.block * TSR_BLOCK_PIXELS + lane;
    const tsr_vm wanted = tsr_mask_from_bits((uint32_t)span.pixels >> lane);
    tsr_pixels in = {
        .draw = batch->draw,
        .variant = source->variant,
        .footprints = footprints,
        .cell_x = batch->cell_x,
        .cell_y = batch->cell_y,
        .planes = batch->planes,
    };

    if (__builtin_expect(span.block < TSR_CELL_BLOCKS, 1)) {
        in.x = tsr_vf_load(&tsr_block_x[span.block % 16][lane]);
        in.y = tsr_vf_load(&tsr_block_y[span.block / 16][lane]);
    } else {
        tsr_vi position = tsr_vi_load(batch->positions + (word - TSR_FIRST_GATHERED_WORD));
        in.x = tsr_to_vf(position & 0xff);
        in.y = tsr_to_vf((position >> 8) & 0xff);
    }

    uint32_t offsets[TSR_LANES] __attribute__((aligned(4 * TSR_LANES)));
    if (mixed) {
        tsr_vi triangles = tsr_vi_select(wanted, tsr_vi_load(batch->triangles + word),
                                         tsr_vi_splat(span.triangle));
        tsr_vi_store(offsets, tsr_halves_dot(triangles - (int32_t)batch->first_triangle,
                                             tsr_vi_splat((int32_t)stride)));
        /* Reading lanes back from memory is much cheaper than extracting them one by one. */
        __asm__("" : "+m"(offsets));
        in.offsets = offsets;
    } else {
        in.planes += (size_t)(span.triangle - batch->first_triangle) * stride;
    }

    if (step == TSR_STEP_LOCATE) {
        source->locate(&in, footprints);
    } else if (step == TSR_STEP_PIXEL) {
        tsr_vi color = source->pixel(&in) | (int32_t)batch->alpha;
        tsr_vi_store(batch->colors + word,
                     tsr_vi_select(wanted, color, tsr_vi_load(batch->colors + word)));
    } else if (source->coverage) {
        return tsr_mask_bits(source->coverage(&in));
    } else {
        return tsr_mask_bits(tsr_reaches_cutoff(&in, tsr_unpack_color(source->pixel(&in)).a));
    }
    return TSR_ALL_LANES;
}

TSR_INLINE uint32_t tsr_run_span(const tsr_shader_source *source, const tsr_pixel_batch *batch,
                                 tsr_span span, tsr_footprint *footprints, tsr_step step,
                                 bool mixed)
{
    uint32_t kept = 0;
    for (uint32_t lane = 0; lane < TSR_BLOCK_PIXELS; lane += TSR_LANES) {
        if (TSR_LANES == TSR_BLOCK_PIXELS || (span.pixels >> lane) & TSR_ALL_LANES)
            kept |= tsr_run_vector(source, batch, span, lane, footprints, step, mixed) << lane;
        footprints += source->lookups;
    }
    return kept;
}

TSR_INLINE void tsr_run_spans(const tsr_shader_source *source, const tsr_pixel_batch *batch,
                              tsr_span *spans, uint32_t count, tsr_step step)
{
    tsr_footprint *footprints = batch->footprints;
    for (tsr_span *span = spans; span < spans + count; span++) {
        if (step == TSR_STEP_COVERAGE)
            span->pixels &= (uint16_t)tsr_run_span(source, batch, *span, footprints, step, false);
        else if (span->mixed)
            tsr_run_span(source, batch, *span, footprints, step, true);
        else
            tsr_run_span(source, batch, *span, footprints, step, false);
        footprints += (size_t)source->lookups * TSR_BLOCK_VECTORS;
    }
}

TSR_INLINE void tsr_run_pixels(const tsr_shader_source *source, const tsr_pixel_batch *shared,
                               tsr_step step)
{
    /* With private copies, the compiler knows that storing a colour changes none of this. */
    const tsr_draw_state draw = *shared->draw;
    tsr_pixel_batch batch = *shared;
    batch.draw = &draw;

    if (!source->lookups) {
        tsr_run_spans(source, &batch, batch.spans, batch.span_count, step);
        return;
    }
    const uint32_t most =
        TSR_FOOTPRINT_BYTES / (sizeof(tsr_footprint) * TSR_BLOCK_VECTORS * source->lookups);
    for (uint32_t done = 0; done < batch.span_count; done += most) {
        uint32_t count = batch.span_count - done < most ? batch.span_count - done : most;
        tsr_run_spans(source, &batch, batch.spans + done, count, TSR_STEP_LOCATE);
        tsr_run_spans(source, &batch, batch.spans + done, count, step);
    }
}

#endif
