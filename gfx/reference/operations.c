/* The tests and the merging of a pipeline, for one sample at a time. */
#include "operations.h"

#include "../base/base.h"
#include "../pass/defaults.h"

#define ALPHA_SHIFT 24

bool tsr_passes(tsr_compare test, float own, float stored)
{
    const bool results[] = {
        [TSR_COMPARE_LESS] =
            own<stored, [TSR_COMPARE_EQUAL] = own == stored,
                [TSR_COMPARE_LESS_EQUAL] = own <= stored, [TSR_COMPARE_GREATER] = own>
                stored,
        [TSR_COMPARE_NOT_EQUAL] = own < stored || own > stored,
        [TSR_COMPARE_GREATER_EQUAL] = own >= stored,
        [TSR_COMPARE_ALWAYS] = true,
    };
    return results[test];
}

bool tsr_passes_stencil(const tsr_pipeline *pipeline, uint8_t stored)
{
    const int mask = ~pipeline->stencil.ignored_bits;
    return tsr_passes(stencil_test_of(pipeline), (float)(pipeline->stencil.reference & mask),
                      (float)(stored & mask));
}

uint8_t tsr_stencil_after(const tsr_stencil *stencil, tsr_stencil_action action, uint8_t stored)
{
    const int results[] = {
        [TSR_STENCIL_KEEP] = stored,
        [TSR_STENCIL_REPLACE] = stencil->reference,
        [TSR_STENCIL_INCREMENT] = MIN(stored + 1, 255),
        [TSR_STENCIL_DECREMENT] = MAX(stored - 1, 0),
        [TSR_STENCIL_INVERT] = ~stored,
        [TSR_STENCIL_INCREMENT_WRAP] = stored + 1,
        [TSR_STENCIL_DECREMENT_WRAP] = stored - 1,
    };
    return (uint8_t)((stored & stencil->kept_bits) | (results[action] & ~stencil->kept_bits));
}

static int channel_of(uint32_t color, int shift)
{
    return (int)(color >> shift & 0xff);
}

/* Out of 255, for the channel at `shift`. */
static int factor_value(tsr_factor factor, uint32_t source, uint32_t target, uint32_t constant,
                        int shift)
{
    const int source_alpha = channel_of(source, ALPHA_SHIFT);
    const int target_alpha = channel_of(target, ALPHA_SHIFT);
    const int values[] = {
        [TSR_FACTOR_ZERO] = 0,
        [TSR_FACTOR_SOURCE_COLOR] = channel_of(source, shift),
        [TSR_FACTOR_SOURCE_ALPHA] = source_alpha,
        [TSR_FACTOR_TARGET_ALPHA] = target_alpha,
        [TSR_FACTOR_TARGET_COLOR] = channel_of(target, shift),
        [TSR_FACTOR_CONSTANT_COLOR] = channel_of(constant, shift),
        [TSR_FACTOR_CONSTANT_ALPHA] = channel_of(constant, ALPHA_SHIFT),
        [TSR_FACTOR_SOURCE_ALPHA_SATURATE] =
            shift == ALPHA_SHIFT ? 255 : MIN(source_alpha, 255 - target_alpha),
    };
    return (factor - TSR_FACTOR_ZERO) % 2 ? 255 - values[factor - 1] : values[factor];
}

static uint32_t blended(tsr_blend blend, uint32_t source, uint32_t target)
{
    uint32_t color = 0;
    for (int shift = 0; shift <= ALPHA_SHIFT; shift += 8) {
        const tsr_factor of_source = shift == ALPHA_SHIFT ? blend.source_alpha : blend.source;
        const tsr_factor of_target = shift == ALPHA_SHIFT ? blend.target_alpha : blend.target;
        const int s = channel_of(source, shift), t = channel_of(target, shift);
        const int a =
            (s * factor_value(of_source, source, target, blend.constant, shift) + 127) / 255;
        const int b =
            (t * factor_value(of_target, source, target, blend.constant, shift) + 127) / 255;
        const int results[] = {
            [TSR_EQUATION_ADD] = MIN(a + b, 255),
            [TSR_EQUATION_SUBTRACT] = MAX(a - b, 0),
            [TSR_EQUATION_REVERSE_SUBTRACT] = MAX(b - a, 0),
            [TSR_EQUATION_MIN] = MIN(s, t),
            [TSR_EQUATION_MAX] = MAX(s, t),
        };
        color |= (uint32_t)results[blend.equation] << shift;
    }
    return color;
}

static uint32_t by_logic(tsr_logic logic, uint32_t source, uint32_t target)
{
    const uint32_t cases[] = {source & target, source & ~target, ~source & target,
                              ~source & ~target};
    uint32_t color = 0;
    for (int i = 0; i < 4; i++)
        color |= (logic - TSR_LOGIC_CLEAR) >> i & 1 ? cases[i] : 0;
    return color;
}

uint32_t tsr_combined(const tsr_pipeline *pipeline, uint32_t source, uint32_t target)
{
    const uint32_t color = pipeline->logic ? by_logic(pipeline->logic, source, target)
                                           : blended(blend_of(pipeline), source, target);
    return (color & ~pipeline->kept_bits) | (target & pipeline->kept_bits);
}
