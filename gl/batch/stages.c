#include "stages.h"

#include "../state/tables.h"
#include "sampler.h"

/* Only the enabled target of highest rank counts, even if its texture is not complete. */
static const tgl_sampler *sampler_of_unit(uint32_t unit)
{
    for (uint32_t target = TARGETS; target-- > 0;) {
        if (gl->state.on.units[unit].targets[target])
            return tgl_sampler_of(bound_texture(unit, target));
    }
    return NULL;
}

static tgl_combiner combining(GLenum function, GLenum first, GLenum second, GLenum operand)
{
    return (tgl_combiner){function, {first, second, GL_TEXTURE}, {operand, operand, operand}, 1};
}

/* `operand` says which half it is for. */
static tgl_combiner combiner_for_mode(GLenum mode, GLenum operand)
{
    if (mode == GL_BLEND)
        return combining(GL_INTERPOLATE, GL_CONSTANT, GL_PREVIOUS, operand);
    if (mode == GL_PREVIOUS)
        return combining(GL_REPLACE, GL_PREVIOUS, GL_PREVIOUS, operand);
    if (mode != GL_DECAL)
        return combining(mode, GL_TEXTURE, GL_PREVIOUS, operand);
    tgl_combiner decal = combining(GL_INTERPOLATE, GL_TEXTURE, GL_PREVIOUS, operand);
    decal.operands[2] = GL_SRC_ALPHA;
    return decal;
}

/* The specification's tables of the older modes. A half that the texture lacks is passed on. */
static void describe_mode(tgl_stage *stage, GLenum mode)
{
    const GLenum format = stage->sampler->format;
    GLenum rgb = mode, alpha = mode == GL_REPLACE || format == GL_INTENSITY ? mode : GL_MODULATE;
    if (mode == GL_DECAL) {
        rgb = format == GL_RGB ? GL_REPLACE : format == GL_RGBA ? GL_DECAL : GL_PREVIOUS;
        alpha = GL_PREVIOUS;
    }
    stage->rgb = combiner_for_mode(format == GL_ALPHA ? GL_PREVIOUS : rgb, GL_SRC_COLOR);
    stage->alpha = combiner_for_mode(
        format == GL_RGB || format == GL_LUMINANCE ? GL_PREVIOUS : alpha, GL_SRC_ALPHA);
}

static bool reads_absent_unit(const tgl_combiner *combiner, const tgl_sampler *const *samplers)
{
    const size_t count = combiner->function == GL_REPLACE       ? 1
                         : combiner->function == GL_INTERPOLATE ? 3
                                                                : 2;
    for (size_t i = 0; i < count; i++) {
        const uint32_t unit = combiner->sources[i] - GL_TEXTURE0;
        if (unit < TEXTURE_UNITS && !samplers[unit])
            return true;
    }
    return false;
}

static void describe_stage(tgl_stage *stage, uint32_t unit, const tgl_sampler *const *samplers)
{
    const tgl_unit *given = &gl->state.texture.units[unit];
    const float bias =
        clamp(given->lod_bias + samplers[unit]->sampling.lod_bias, -MOST_LOD_BIAS, MOST_LOD_BIAS);
    *stage = (tgl_stage){unit, samplers[unit], bias, given->rgb, given->alpha, given->color};
    if (given->mode != GL_COMBINE)
        describe_mode(stage, given->mode);
    else if (reads_absent_unit(&stage->rgb, samplers) ||
             reads_absent_unit(&stage->alpha, samplers)) {
        stage->rgb = combiner_for_mode(GL_PREVIOUS, GL_SRC_COLOR);
        stage->alpha = combiner_for_mode(GL_PREVIOUS, GL_SRC_ALPHA);
    }
}

/* What a half of a stage does to the colour, if that is simple enough for the quick shaders. */
typedef enum effect {
    MULTIPLIES,
    REPLACES,
    OTHER
} effect;

/* A half that the format lacks is stored white, so passing it on is multiplying too. */
static effect effect_of(const tgl_combiner *half, GLenum operand, bool is_lacking)
{
    const GLenum *sources = half->sources;
    if (half->scale != 1 || half->operands[0] != operand)
        return OTHER;
    if (half->function == GL_REPLACE && sources[0] == GL_PREVIOUS)
        return is_lacking ? MULTIPLIES : OTHER;
    if (is_lacking && operand == GL_SRC_COLOR) /* To a combiner it is black. */
        return OTHER;
    if (half->function == GL_REPLACE)
        return sources[0] == GL_TEXTURE ? REPLACES : OTHER;
    const bool has_both = (sources[0] == GL_TEXTURE && sources[1] == GL_PREVIOUS) ||
                          (sources[0] == GL_PREVIOUS && sources[1] == GL_TEXTURE);
    return half->function == GL_MODULATE && half->operands[1] == operand && has_both ? MULTIPLIES
                                                                                     : OTHER;
}

/* In the first stage, replacing is multiplying a colour that has been made white. */
static void find_shortcut(tgl_shading *shading)
{
    shading->only_multiplies = true;
    shading->whitens_rgb = shading->whitens_alpha = false;
    for (uint32_t i = 0; i < shading->stage_count; i++) {
        const tgl_stage *stage = &shading->stages[i];
        const GLenum format = stage->sampler->format;
        const effect rgb = effect_of(&stage->rgb, GL_SRC_COLOR, format == GL_ALPHA);
        const effect alpha =
            effect_of(&stage->alpha, GL_SRC_ALPHA, format == GL_RGB || format == GL_LUMINANCE);
        shading->whitens_rgb |= rgb == REPLACES;
        shading->whitens_alpha |= alpha == REPLACES;
        shading->only_multiplies &= stage->sampler->is_plain && stage->lod_bias == 0 &&
                                    MAX(rgb, alpha) <= (i == 0 ? REPLACES : MULTIPLIES);
    }
}

void tgl_describe_texturing(tgl_shading *shading)
{
    const tgl_sampler *samplers[TEXTURE_UNITS];
    for (uint32_t unit = 0; unit < TEXTURE_UNITS; unit++)
        samplers[unit] = sampler_of_unit(unit);
    shading->stage_count = 0;
    for (uint32_t unit = 0; unit < TEXTURE_UNITS; unit++) {
        if (samplers[unit])
            describe_stage(&shading->stages[shading->stage_count++], unit, samplers);
    }
    find_shortcut(shading);
}

void tgl_replace_with_texture(tgl_shading *shading, const tgl_sampler *sampler)
{
    shading->adds_secondary = false;
    shading->stage_count = 1;
    shading->stages[0] = (tgl_stage){.sampler = sampler};
    describe_mode(&shading->stages[0], GL_REPLACE);
    find_shortcut(shading);
}
