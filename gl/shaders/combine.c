/* The texture environment: each stage makes a new colour from up to three that it picks. */
#include "fragment.h"

typedef struct combiner_inputs {
    const tgl_shading *shading;
    const tsr_vcolor *primary, *texels;
    tsr_vcolor previous;
} combiner_inputs;

TSR_INLINE tsr_vcolor source_of(const combiner_inputs *inputs, uint32_t stage, GLenum source)
{
    const tgl_shading *shading = inputs->shading;
    if (source == GL_PREVIOUS)
        return inputs->previous;
    if (source == GL_PRIMARY_COLOR)
        return *inputs->primary;
    if (source == GL_CONSTANT)
        return splat_color(shading->stages[stage].constant);

    /* A stage that names a unit which is off has been made to pass its colour on. */
    if (source != GL_TEXTURE)
        stage = shading->stage_count == TEXTURE_UNITS ? source - GL_TEXTURE0 : 0;
    tsr_vcolor texel = inputs->texels[stage];
    if (shading->stages[stage].sampler->format == GL_ALPHA)
        texel.r = texel.g = texel.b = tsr_vf_splat(0);
    return texel;
}

TSR_INLINE tsr_vf3 operand_of(tsr_vcolor color, GLenum operand)
{
    const tsr_vf3 own = operand == GL_SRC_COLOR || operand == GL_ONE_MINUS_SRC_COLOR
                            ? (tsr_vf3){color.r, color.g, color.b}
                            : (tsr_vf3){color.a, color.a, color.a};
    if (operand == GL_SRC_COLOR || operand == GL_SRC_ALPHA)
        return own;
    return (tsr_vf3){1.0f - own.x, 1.0f - own.y, 1.0f - own.z};
}

TSR_INLINE tsr_vf3 apply(const tgl_combiner *combiner, const combiner_inputs *inputs,
                         uint32_t stage)
{
#define ARGUMENT(n) \
    operand_of(source_of(inputs, stage, combiner->sources[n]), combiner->operands[n])
    const tsr_vf3 a = ARGUMENT(0);
    if (combiner->function == GL_REPLACE)
        return a;
    const tsr_vf3 b = ARGUMENT(1), half = tsr_vf3_splat((tsr_vec3){0.5f, 0.5f, 0.5f});
    switch (combiner->function) {
    case GL_MODULATE:
        return (tsr_vf3){a.x * b.x, a.y * b.y, a.z * b.z};
    case GL_ADD:
        return tsr_vf3_add(a, b);
    case GL_ADD_SIGNED:
        return tsr_vf3_sub(tsr_vf3_add(a, b), half);
    case GL_SUBTRACT:
        return tsr_vf3_sub(a, b);
    case GL_INTERPOLATE: {
        const tsr_vf3 c = ARGUMENT(2);
        return (tsr_vf3){tsr_vf_mix(b.x, a.x, c.x), tsr_vf_mix(b.y, a.y, c.y),
                         tsr_vf_mix(b.z, a.z, c.z)};
    }
    default: {
        const tsr_vf dot = 4.0f * tsr_vf3_dot(tsr_vf3_sub(a, half), tsr_vf3_sub(b, half));
        return (tsr_vf3){dot, dot, dot};
    }
    }
#undef ARGUMENT
}

tsr_vcolor tgl_combine(const tgl_shading *shading, const tsr_vcolor *primary,
                       const tsr_vcolor texels[TEXTURE_UNITS])
{
    combiner_inputs inputs = {shading, primary, texels, *primary};
    for (uint32_t i = 0; i < shading->stage_count; i++) {
        const tgl_stage *stage = &shading->stages[i];
        const tsr_vf3 rgb =
            tsr_vf3_scale(apply(&stage->rgb, &inputs, i), tsr_vf_splat(stage->rgb.scale));
        const tsr_vf alpha = stage->rgb.function == GL_DOT3_RGBA
                                 ? rgb.x
                                 : apply(&stage->alpha, &inputs, i).x * stage->alpha.scale;
        inputs.previous = clamp_vcolor((tsr_vcolor){rgb.x, rgb.y, rgb.z, alpha});
    }
    return inputs.previous;
}
