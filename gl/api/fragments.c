/* The tests that fragments meet, how they are merged, and clearing. */
#include "../batch/batch.h"
#include "../batch/names.h"
#include "../pixels/accumulate.h"
#include "../pixels/draw.h"
#include "api.h"

/* ---- Tests ---- */

void glScissor(GLint x, GLint y, GLsizei width, GLsizei height)
{
    const GLint rect[4] = {x, y, width, height};
    if (!RECORDED(glScissor, x, y, width, height) && valid_value(width >= 0 && height >= 0) &&
        acting())
        copy_bytes(gl->state.scissor, rect, sizeof rect);
}

void glAlphaFunc(GLenum func, GLclampf ref)
{
    if (RECORDED(glAlphaFunc, func, ref) || !valid_enum(compare_named(func) >= 0) || !changing())
        return;
    gl->state.color.alpha_test = func;
    gl->state.color.alpha_reference = clamp(ref, 0, 1);
}

void glStencilFunc(GLenum func, GLint ref, GLuint mask)
{
    if (RECORDED(glStencilFunc, func, ref, mask) || !valid_enum(compare_named(func) >= 0) ||
        !changing())
        return;
    gl->state.stencil.test = func;
    gl->state.stencil.reference = MIN(MAX(ref, 0), (GLint)UINT8_MAX);
    gl->state.stencil.test_mask = mask;
}

void glStencilOp(GLenum fail, GLenum zfail, GLenum zpass)
{
    if (RECORDED(glStencilOp, fail, zfail, zpass) ||
        !valid_enum((stencil_action_named(fail) | stencil_action_named(zfail) |
                     stencil_action_named(zpass)) >= 0) ||
        !changing())
        return;
    gl->state.stencil.on_fail = fail;
    gl->state.stencil.on_depth_fail = zfail;
    gl->state.stencil.on_pass = zpass;
}

void glDepthFunc(GLenum func)
{
    if (!RECORDED(glDepthFunc, func) && valid_enum(compare_named(func) >= 0) && changing())
        gl->state.depth.test = func;
}

/* ---- Merging ---- */

static bool are_factors(GLenum source, GLenum target)
{
    return (factor_named(source) | factor_named(target)) >= 0 && target != GL_SRC_ALPHA_SATURATE;
}

void glBlendFuncSeparate(GLenum sfactorRGB, GLenum dfactorRGB, GLenum sfactorAlpha,
                         GLenum dfactorAlpha)
{
    if (RECORDED(glBlendFuncSeparate, sfactorRGB, dfactorRGB, sfactorAlpha, dfactorAlpha) ||
        !valid_enum(are_factors(sfactorRGB, dfactorRGB) &&
                    are_factors(sfactorAlpha, dfactorAlpha)) ||
        !changing())
        return;
    gl->state.color.source = sfactorRGB;
    gl->state.color.target = dfactorRGB;
    gl->state.color.source_alpha = sfactorAlpha;
    gl->state.color.target_alpha = dfactorAlpha;
}

void glBlendFunc(GLenum sfactor, GLenum dfactor)
{
    glBlendFuncSeparate(sfactor, dfactor, sfactor, dfactor);
}

void glBlendEquation(GLenum mode)
{
    if (!RECORDED(glBlendEquation, mode) && valid_enum(equation_named(mode) >= 0) && changing())
        gl->state.color.equation = mode;
}

void glBlendColor(GLclampf red, GLclampf green, GLclampf blue, GLclampf alpha)
{
    if (!RECORDED(glBlendColor, red, green, blue, alpha) && changing())
        gl->state.color.constant = clamp_color((float4){red, green, blue, alpha});
}

void glLogicOp(GLenum opcode)
{
    if (!RECORDED(glLogicOp, opcode) && valid_enum(logic_named(opcode) >= 0) && changing())
        gl->state.color.logic = opcode;
}

ALIAS(glBlendColor, EXT);
ALIAS(glBlendEquation, EXT);
ALIAS(glBlendFuncSeparate, EXT);

/* ---- Buffers and their masks ---- */

static bool is_color_buffer(GLenum name)
{
    const bool is_back = name == GL_BACK || name == GL_BACK_LEFT;
    return valid_enum(name >= GL_FRONT_LEFT && name <= GL_AUX3) &&
           valid_operation(
               is_back ? gl->setup.is_double_buffered
                       : IS_AMONG(name, GL_FRONT_LEFT, GL_FRONT, GL_LEFT, GL_FRONT_AND_BACK));
}

void glDrawBuffer(GLenum mode)
{
    if (!RECORDED(glDrawBuffer, mode) && changing() && (mode == GL_NONE || is_color_buffer(mode)))
        gl->state.color.buffer = mode;
}

void glReadBuffer(GLenum mode)
{
    if (!RECORDED(glReadBuffer, mode) && is_ready() && is_color_buffer(mode))
        gl->state.pixel.read_buffer = mode;
}

void glColorMask(GLboolean red, GLboolean green, GLboolean blue, GLboolean alpha)
{
    const bool mask[4] = {red, green, blue, alpha};
    if (!RECORDED(glColorMask, red, green, blue, alpha) && changing())
        copy_bytes(gl->state.color.mask, mask, sizeof mask);
}

void glIndexMask(GLuint mask)
{
    if (!RECORDED(glIndexMask, mask) && is_ready())
        gl->state.color.index_mask = mask;
}

void glDepthMask(GLboolean flag)
{
    if (!RECORDED(glDepthMask, flag) && changing())
        gl->state.depth.mask = flag;
}

void glStencilMask(GLuint mask)
{
    if (!RECORDED(glStencilMask, mask) && changing())
        gl->state.stencil.mask = mask;
}

/* ---- Whole buffers ---- */

void glClearColor(GLclampf red, GLclampf green, GLclampf blue, GLclampf alpha)
{
    if (!RECORDED(glClearColor, red, green, blue, alpha) && is_ready())
        gl->state.color.clear = clamp_color((float4){red, green, blue, alpha});
}

void glClearIndex(GLfloat c)
{
    if (!RECORDED(glClearIndex, c) && is_ready())
        gl->state.color.clear_index = c;
}

void glClearDepth(GLclampd depth)
{
    if (!RECORDED(glClearDepth, depth) && is_ready())
        gl->state.depth.clear = clamp((float)depth, 0, 1);
}

void glClearStencil(GLint s)
{
    if (!RECORDED(glClearStencil, s) && is_ready())
        gl->state.stencil.clear = s;
}

void glClearAccum(GLfloat red, GLfloat green, GLfloat blue, GLfloat alpha)
{
    if (!RECORDED(glClearAccum, red, green, blue, alpha) && is_ready())
        gl->state.accumulation_clear = (float4){clamp(red, -1, 1), clamp(green, -1, 1),
                                                clamp(blue, -1, 1), clamp(alpha, -1, 1)};
}

void glClear(GLbitfield mask)
{
    const GLbitfield all =
        GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT | GL_ACCUM_BUFFER_BIT;
    if (RECORDED(glClear, mask) || !valid_value(!(mask & ~all)) || !acting() ||
        gl->render_mode != GL_RENDER)
        return;
    tgl_clear(mask);
    if (mask & GL_ACCUM_BUFFER_BIT && gl->setup.has_accumulation)
        tgl_accumulate(GL_CLEAR, gl->state.accumulation_clear);
}

void glAccum(GLenum op, GLfloat value)
{
    if (!RECORDED(glAccum, op, value) && valid_enum(op >= GL_ACCUM && op <= GL_ADD) &&
        valid_operation(gl->setup.has_accumulation) && acting() && gl->render_mode == GL_RENDER)
        tgl_accumulate(op, (float4){value, value, value, value});
}

void glFinish(void)
{
    if (acting())
        tgl_flush();
}

void glFlush(void)
{
    glFinish();
}
