#include "pipeline.h"

#include "names.h"

/* A surface without alpha behaves as if it held 1 everywhere. */
static tsr_factor factor_for(GLenum name)
{
    if (!gl->setup.has_alpha && name == GL_DST_ALPHA)
        return TSR_FACTOR_ONE;
    if (!gl->setup.has_alpha && (name == GL_ONE_MINUS_DST_ALPHA || name == GL_SRC_ALPHA_SATURATE))
        return TSR_FACTOR_ZERO;
    return factor_named(name);
}

static void describe_merging(tsr_pipeline *pipeline, const tgl_settings *state)
{
    pipeline->kept_bits = tgl_kept_bits();
    if (state->on.color_logic) {
        pipeline->logic = logic_named(state->color.logic);
    } else if (state->on.blend) {
        pipeline->blend = (tsr_blend){
            factor_for(state->color.source),       factor_for(state->color.target),
            factor_for(state->color.source_alpha), factor_for(state->color.target_alpha),
            equation_named(state->color.equation), pack_color(state->color.constant)};
    }
}

static tsr_stencil describe_stencil(const tgl_settings *state)
{
    return (tsr_stencil){
        .test = compare_named(state->stencil.test),
        .reference = (uint8_t)state->stencil.reference,
        .ignored_bits = (uint8_t)~state->stencil.test_mask,
        .kept_bits = (uint8_t)~state->stencil.mask,
        .on_fail = stencil_action_named(state->stencil.on_fail),
        .on_depth_fail = stencil_action_named(state->stencil.on_depth_fail),
        .on_pass = stencil_action_named(state->stencil.on_pass),
    };
}

uint32_t tgl_describe_pipeline(tsr_pipeline *pipeline)
{
    const tgl_settings *state = &gl->state;
    const bool tests_depth = state->on.depth_test && gl->setup.has_depth;
    const bool tests_stencil = state->on.stencil_test && gl->setup.has_stencil;
    *pipeline = (tsr_pipeline){
        .front = state->polygon.front == GL_CW ? TSR_WINDING_CLOCKWISE : TSR_WINDING_ANTICLOCKWISE,
        .culls_front = state->polygon.culled == GL_FRONT,
        .flat = state->lighting.shade_model == GL_FLAT,
        .upright_lines = true,
        .alpha_test = compare_named(state->on.alpha_test ? state->color.alpha_test : GL_ALWAYS),
        .stencil = tests_stencil ? describe_stencil(state) : (tsr_stencil){0},
        .depth_test = compare_named(tests_depth ? state->depth.test : GL_ALWAYS),
        .keeps_depth = !tests_depth || !state->depth.mask,
    };
    describe_merging(pipeline, state);
    return (pipeline->kept_bits != UINT32_MAX ? COLOR_BUFFER : 0) |
           (tests_depth ? DEPTH_BUFFER : 0) | (tests_stencil ? STENCIL_BUFFER : 0);
}
