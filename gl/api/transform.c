/* Matrices, the viewport and clip planes. */
#include "answer.h"

static tgl_matrix_stack *current_stack(void)
{
    const GLenum mode = gl->state.transform.matrix_mode;
    return &gl->stacks[mode == GL_MODELVIEW    ? MODELVIEW
                       : mode == GL_PROJECTION ? PROJECTION
                                               : TEXTURE_MATRIX + active_unit()];
}

static tsr_mat4 *current_matrix(void)
{
    return &current_stack()->matrices[current_stack()->top];
}

/* Each draw takes the modelview matrix for itself, so that one is not part of the style. */
static bool changing_matrix(void)
{
    return gl->state.transform.matrix_mode == GL_MODELVIEW ? acting() : changing();
}

void glMatrixMode(GLenum mode)
{
    if (!RECORDED(glMatrixMode, mode) && is_ready() &&
        valid_enum(IS_AMONG(mode, GL_MODELVIEW, GL_PROJECTION, GL_TEXTURE)))
        gl->state.transform.matrix_mode = mode;
}

void glPushMatrix(void)
{
    if (RECORDED(glPushMatrix) || !is_ready() ||
        !check(current_stack()->top + 1 < STACK_DEPTH, GL_STACK_OVERFLOW))
        return;
    current_matrix()[1] = *current_matrix();
    current_stack()->top++;
}

void glPopMatrix(void)
{
    if (!RECORDED(glPopMatrix) && changing_matrix() &&
        check(current_stack()->top > 0, GL_STACK_UNDERFLOW))
        current_stack()->top--;
}

static tsr_mat4 matrix_from(GLenum type, const void *values, bool transposes)
{
    tsr_mat4 matrix;
    for (size_t i = 0; i < 16; i++)
        matrix.m[i] = (float)load_number(type, values, transposes ? i % 4 * 4 + i / 4 : i);
    return matrix;
}

void glLoadMatrixf(const GLfloat *m)
{
    if (!RECORDED_WITH(m, sizeof(tsr_mat4), glLoadMatrixf) && changing_matrix())
        *current_matrix() = matrix_from(GL_FLOAT, m, false);
}

void glMultMatrixf(const GLfloat *m)
{
    if (!RECORDED_WITH(m, sizeof(tsr_mat4), glMultMatrixf) && changing_matrix())
        *current_matrix() = tsr_mat4_multiply(*current_matrix(), matrix_from(GL_FLOAT, m, false));
}

static void load(tsr_mat4 matrix)
{
    glLoadMatrixf(matrix.m);
}

static void multiply(tsr_mat4 matrix)
{
    glMultMatrixf(matrix.m);
}

void glLoadMatrixd(const GLdouble *m)
{
    load(matrix_from(GL_DOUBLE, m, false));
}

void glMultMatrixd(const GLdouble *m)
{
    multiply(matrix_from(GL_DOUBLE, m, false));
}

void glLoadTransposeMatrixf(const GLfloat m[16])
{
    load(matrix_from(GL_FLOAT, m, true));
}

void glLoadTransposeMatrixd(const GLdouble m[16])
{
    load(matrix_from(GL_DOUBLE, m, true));
}

void glMultTransposeMatrixf(const GLfloat m[16])
{
    multiply(matrix_from(GL_FLOAT, m, true));
}

void glMultTransposeMatrixd(const GLdouble m[16])
{
    multiply(matrix_from(GL_DOUBLE, m, true));
}

void glLoadIdentity(void)
{
    load(tsr_mat4_identity());
}

void glTranslatef(GLfloat x, GLfloat y, GLfloat z)
{
    multiply(tsr_mat4_translation((tsr_vec3){x, y, z}));
}

void glTranslated(GLdouble x, GLdouble y, GLdouble z)
{
    glTranslatef((float)x, (float)y, (float)z);
}

void glScalef(GLfloat x, GLfloat y, GLfloat z)
{
    multiply(tsr_mat4_scaling((tsr_vec3){x, y, z}));
}

void glScaled(GLdouble x, GLdouble y, GLdouble z)
{
    glScalef((float)x, (float)y, (float)z);
}

/* Whole turns are taken off first, as they would cost precision. No axis means no turn. */
void glRotated(GLdouble angle, GLdouble x, GLdouble y, GLdouble z)
{
    const tsr_vec3 axis = {(float)x, (float)y, (float)z};
    const float degrees = (float)(angle - 360.0 * round_to_int(angle / 360));
    multiply(tsr_vec3_length(axis) > 0 ? tsr_mat4_rotation(axis, tsr_radians(degrees))
                                       : tsr_mat4_identity());
}

void glRotatef(GLfloat angle, GLfloat x, GLfloat y, GLfloat z)
{
    glRotated(angle, x, y, z);
}

void glFrustum(GLdouble left, GLdouble right, GLdouble bottom, GLdouble top, GLdouble near_val,
               GLdouble far_val)
{
    const double width = right - left, height = top - bottom, depth = far_val - near_val;
    if (!RECORDED(glFrustum, left, right, bottom, top, near_val, far_val) &&
        valid_value(near_val > 0 && far_val > 0 && width != 0 && height != 0 && depth != 0))
        glMultMatrixd((double[16]){[0] = 2 * near_val / width,
                                   [5] = 2 * near_val / height,
                                   [8] = (right + left) / width,
                                   [9] = (top + bottom) / height,
                                   [10] = -(far_val + near_val) / depth,
                                   [11] = -1,
                                   [14] = -2 * far_val * near_val / depth});
}

void glOrtho(GLdouble left, GLdouble right, GLdouble bottom, GLdouble top, GLdouble near_val,
             GLdouble far_val)
{
    const double width = right - left, height = top - bottom, depth = far_val - near_val;
    if (!RECORDED(glOrtho, left, right, bottom, top, near_val, far_val) &&
        valid_value(width != 0 && height != 0 && depth != 0))
        glMultMatrixd((double[16]){[0] = 2 / width,
                                   [5] = 2 / height,
                                   [10] = -2 / depth,
                                   [12] = -(right + left) / width,
                                   [13] = -(top + bottom) / height,
                                   [14] = -(far_val + near_val) / depth,
                                   [15] = 1});
}

void glViewport(GLint x, GLint y, GLsizei width, GLsizei height)
{
    const GLint rect[4] = {x, y, MIN(width, MOST_VIEWPORT_SIZE), MIN(height, MOST_VIEWPORT_SIZE)};
    if (!RECORDED(glViewport, x, y, width, height) && valid_value(width >= 0 && height >= 0) &&
        acting())
        copy_bytes(gl->state.viewport.rect, rect, sizeof rect);
}

void glDepthRange(GLclampd near_val, GLclampd far_val)
{
    if (RECORDED(glDepthRange, near_val, far_val) || !changing())
        return;
    gl->state.viewport.depth_range[0] = clamp((float)near_val, 0, 1);
    gl->state.viewport.depth_range[1] = clamp((float)far_val, 0, 1);
}

static void set_clip_plane(GLenum name, const GLfloat *equation)
{
    if (!RECORDED_WITH(equation, sizeof(float4), set_clip_plane, name) &&
        valid_enum(name - GL_CLIP_PLANE0 < CLIP_PLANES) && changing())
        gl->state.transform.clip_planes[name - GL_CLIP_PLANE0] =
            transform_plane(matrix_of(MODELVIEW), load4(equation));
}

void glClipPlane(GLenum plane, const GLdouble *equation)
{
    set_clip_plane(plane, (float[]){(float)equation[0], (float)equation[1], (float)equation[2],
                                    (float)equation[3]});
}

void glGetClipPlane(GLenum plane, GLdouble *equation)
{
    if (valid_enum(plane - GL_CLIP_PLANE0 < CLIP_PLANES))
        give_answer(VALUES(gl->state.transform.clip_planes[plane - GL_CLIP_PLANE0]), GL_DOUBLE,
                    equation);
}

ALIAS(glLoadTransposeMatrixd, ARB);
ALIAS(glLoadTransposeMatrixf, ARB);
ALIAS(glMultTransposeMatrixd, ARB);
ALIAS(glMultTransposeMatrixf, ARB);
