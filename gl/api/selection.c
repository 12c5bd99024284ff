/* Selection and feedback. */
#include "../primitives/report.h"
#include "api.h"

void glSelectBuffer(GLsizei size, GLuint *buffer)
{
    if (is_ready() && valid_value(size >= 0) && valid_operation(gl->render_mode != GL_SELECT))
        gl->selection.output = (tgl_output){buffer, size, 0};
}

void glFeedbackBuffer(GLsizei size, GLenum type, GLfloat *buffer)
{
    if (!is_ready() || !valid_value(size >= 0) ||
        !valid_enum(type >= GL_2D && type <= GL_4D_COLOR_TEXTURE) ||
        !valid_operation(gl->render_mode != GL_FEEDBACK))
        return;
    gl->feedback = (tgl_output){buffer, size, 0};
    gl->feedback_type = type;
}

GLint glRenderMode(GLenum mode)
{
    tgl_selection *selection = &gl->selection;
    if (!acting() || !valid_enum(IS_AMONG(mode, GL_RENDER, GL_FEEDBACK, GL_SELECT)) ||
        !valid_operation(mode == GL_RENDER ||
                         (mode == GL_SELECT ? selection->output.buffer : gl->feedback.buffer)))
        return 0;
    tgl_end_hit();
    const tgl_output *output = gl->render_mode == GL_SELECT ? &selection->output : &gl->feedback;
    const GLint result = output->count > (uint64_t)output->size ? -1
                         : gl->render_mode == GL_SELECT         ? selection->hits
                                                                : (GLint)output->count;
    selection->output.count = gl->feedback.count = 0;
    selection->hits = selection->name_count = 0;
    gl->render_mode = mode;
    return result;
}

void glPassThrough(GLfloat token)
{
    if (RECORDED(glPassThrough, token) || !is_ready() || gl->render_mode != GL_FEEDBACK ||
        !acting())
        return;
    tgl_feed_back(GL_PASS_THROUGH_TOKEN);
    tgl_feed_back(token);
}

/* Outside selection, names are ignored, and break no batch. */
static bool changing_names(void)
{
    if (!is_ready() || gl->render_mode != GL_SELECT || !acting())
        return false;
    tgl_end_hit();
    return true;
}

void glInitNames(void)
{
    if (!RECORDED(glInitNames) && changing_names())
        gl->selection.name_count = 0;
}

void glLoadName(GLuint name)
{
    if (!RECORDED(glLoadName, name) && changing_names() &&
        valid_operation(gl->selection.name_count > 0))
        gl->selection.names[gl->selection.name_count - 1] = name;
}

void glPushName(GLuint name)
{
    if (!RECORDED(glPushName, name) && changing_names() &&
        check(gl->selection.name_count < NAME_STACK_DEPTH, GL_STACK_OVERFLOW))
        gl->selection.names[gl->selection.name_count++] = name;
}

void glPopName(void)
{
    if (!RECORDED(glPopName) && changing_names() &&
        check(gl->selection.name_count > 0, GL_STACK_UNDERFLOW))
        gl->selection.name_count--;
}
