/* From OpenGL's names for the parts of a pipeline to the renderer's. Each gives -1 for any other.
 */
#ifndef GL_BATCH_NAMES_H
#define GL_BATCH_NAMES_H

#include "../base/base.h"

static inline int compare_named(GLenum name)
{
    return name >= GL_NEVER && name <= GL_ALWAYS ? (int)(name - GL_NEVER) + TSR_COMPARE_NEVER : -1;
}

static inline int logic_named(GLenum name)
{
    return name >= GL_CLEAR && name <= GL_SET ? (int)(name - GL_CLEAR) + TSR_LOGIC_CLEAR : -1;
}

static inline int stencil_action_named(GLenum name)
{
    return PLACE_AMONG(name, GL_KEEP, GL_ZERO, GL_REPLACE, GL_INCR, GL_DECR, GL_INVERT,
                       GL_INCR_WRAP, GL_DECR_WRAP);
}

static inline int equation_named(GLenum name)
{
    return PLACE_AMONG(name, GL_FUNC_ADD, GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT, GL_MIN,
                       GL_MAX);
}

static inline int factor_named(GLenum name)
{
    const int place =
        PLACE_AMONG(name, GL_ZERO, GL_ONE, GL_SRC_COLOR, GL_ONE_MINUS_SRC_COLOR, GL_SRC_ALPHA,
                    GL_ONE_MINUS_SRC_ALPHA, GL_DST_ALPHA, GL_ONE_MINUS_DST_ALPHA, GL_DST_COLOR,
                    GL_ONE_MINUS_DST_COLOR, GL_CONSTANT_COLOR, GL_ONE_MINUS_CONSTANT_COLOR,
                    GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA, GL_SRC_ALPHA_SATURATE);
    return place < 0 ? -1 : place + TSR_FACTOR_ZERO;
}

#endif
