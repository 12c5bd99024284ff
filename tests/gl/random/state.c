/* Changes to all but texturing. The odds are such that most draws still show. */
#include "state.h"

#include "random.h"

#define FACE ONE_OF(GL_FRONT, GL_BACK, GL_FRONT_AND_BACK)
#define TEST ONE_OF(GL_LESS, GL_LEQUAL, GL_LEQUAL, GL_GREATER, GL_GEQUAL, GL_NOTEQUAL, GL_ALWAYS)
#define ACTION \
    ONE_OF(GL_KEEP, GL_ZERO, GL_REPLACE, GL_INCR, GL_DECR, GL_INVERT, GL_INCR_WRAP, GL_DECR_WRAP)
#define FACTOR                                                                         \
    ONE_OF(GL_ZERO, GL_ONE, GL_SRC_COLOR, GL_ONE_MINUS_SRC_COLOR, GL_SRC_ALPHA,        \
           GL_ONE_MINUS_SRC_ALPHA, GL_DST_ALPHA, GL_ONE_MINUS_DST_ALPHA, GL_DST_COLOR, \
           GL_ONE_MINUS_DST_COLOR, GL_CONSTANT_COLOR, GL_ONE_MINUS_CONSTANT_ALPHA)

static void mostly_enable(GLenum name)
{
    (one_in(4) ? glDisable : glEnable)(name);
}

static void seldom_enable(GLenum name)
{
    (one_in(3) ? glEnable : glDisable)(name);
}

static void change_light(void)
{
    const GLenum light = GL_LIGHT0 + below(3);
    mostly_enable(GL_LIGHTING);
    mostly_enable(light);
    glLightfv(light, ONE_OF(GL_DIFFUSE, GL_SPECULAR), floats_between(0, 1));
    glLightfv(light, GL_AMBIENT, floats_between(0, 0.3f));
    glLightfv(light, GL_POSITION,
              (float[]){between(-2, 2), between(-2, 2), between(0, 3), (float)below(2)});
    if (one_in(3))
        glLightf(light, ONE_OF(GL_LINEAR_ATTENUATION, GL_QUADRATIC_ATTENUATION), between(0, 0.3f));
    if (one_in(4)) {
        glLightfv(light, GL_POSITION, (float[]){0, 0, 2, 1});
        glLightf(light, GL_SPOT_CUTOFF, between(20, 100)); /* Past 90 it is an error. */
        glLightf(light, GL_SPOT_EXPONENT, between(0, 8));
    }
}

/* Mesa is late to have a material follow the colour, so all of it is set afresh, and then a colour.
 */
static void change_material(void)
{
    glDisable(GL_COLOR_MATERIAL);
    for (GLenum i = 0; i < 8; i++)
        glMaterialfv(GL_FRONT + i / 4,
                     (GLenum[]){GL_AMBIENT, GL_DIFFUSE, GL_SPECULAR, GL_EMISSION}[i % 4],
                     floats_between(0, i % 4 == 3 ? 0.2f : 1));
    glMaterialf(FACE, GL_SHININESS, between(0, 30));
    glColorMaterial(FACE, ONE_OF(GL_DIFFUSE, GL_SPECULAR, GL_EMISSION, GL_AMBIENT_AND_DIFFUSE));
    mostly_enable(GL_COLOR_MATERIAL);
    glColor4fv(floats_between(0, 1));
    seldom_enable(ONE_OF(GL_NORMALIZE, GL_RESCALE_NORMAL));
    glLightModeli(ONE_OF(GL_LIGHT_MODEL_TWO_SIDE, GL_LIGHT_MODEL_LOCAL_VIEWER), (GLint)below(2));
    glLightModeli(GL_LIGHT_MODEL_COLOR_CONTROL,
                  ONE_OF(GL_SINGLE_COLOR, GL_SINGLE_COLOR, GL_SEPARATE_SPECULAR_COLOR));
}

static void change_transform(void)
{
    glLoadIdentity();
    glTranslatef(between(-0.3f, 0.3f), between(-0.3f, 0.3f), between(-3.5f, -2.5f));
    glRotatef(between(-60, 60), between(-1, 1), between(-1, 1), between(-1, 1));
    glScalef(between(0.7f, 1.3f), between(0.7f, 1.3f) * (one_in(5) ? -1.0f : 1.0f), 1);
    const GLenum plane = GL_CLIP_PLANE0 + below(2);
    glClipPlane(plane, (double[]){between(-1, 1), between(-1, 1), between(-1, 1), 0.5});
    seldom_enable(plane);
    if (one_in(4))
        glDepthRange(between(0, 0.5f), between(0.5f, 1));
    if (one_in(4))
        glViewport((int)below(16), (int)below(16), CELL - (int)below(32), CELL - (int)below(32));
}

static void change_polygons(void)
{
    glShadeModel(ONE_OF(GL_FLAT, GL_SMOOTH));
    glFrontFace(ONE_OF(GL_CW, GL_CCW));
    glCullFace(ONE_OF(GL_FRONT, GL_BACK, GL_BACK, GL_LINE)); /* The last is an error. */
    seldom_enable(GL_CULL_FACE);
    glPolygonMode(FACE, one_in(5) ? ONE_OF(GL_LINE, GL_POINT) : GL_FILL);
    glPolygonOffset(between(-9, 9), 0);
    seldom_enable(GL_POLYGON_OFFSET_FILL);
}

/* llvmpipe shows a new polygon stipple on what it has drawn already, so there is only one. */
static void change_patterns(void)
{
    GLubyte stipple[128];
    for (size_t i = 0; i < sizeof stipple; i++)
        stipple[i] = (GLubyte)(i * i * 37 >> 2);
    glPolygonStipple(stipple);
    seldom_enable(GL_POLYGON_STIPPLE);
    glLineStipple((GLint)below(4) + 3, (GLushort)ONE_OF(0x0f0f, 0x00ff, 0x3f1f));
    seldom_enable(GL_LINE_STIPPLE);
    glLineWidth((float)(1 + below(3)));
    glPointSize((float)(1 + below(9)));
}

static void change_fog(void)
{
    glFogi(GL_FOG_MODE, ONE_OF(GL_LINEAR, GL_EXP, GL_EXP2));
    glFogi(GL_FOG_COORD_SRC, ONE_OF(GL_FOG_COORD, GL_FRAGMENT_DEPTH));
    glFogfv(GL_FOG_COLOR, floats_between(0, 1));
    glFogf(GL_FOG_DENSITY, between(0, 0.4f));
    glFogf(GL_FOG_END, between(4, 8));
    seldom_enable(GL_FOG);
}

static void change_tests(void)
{
    mostly_enable(GL_DEPTH_TEST);
    glDepthFunc(TEST);
    glDepthMask(!one_in(4));
    seldom_enable(GL_ALPHA_TEST);
    glAlphaFunc(TEST, between(0.3f, 0.7f));
}

static void change_stencil(void)
{
    mostly_enable(GL_STENCIL_TEST);
    glStencilFunc(one_in(4) ? GL_EQUAL : TEST, (GLint)below(3), ONE_OF(1, 3, 0xff));
    glStencilOp(ACTION, ACTION, ACTION);
    glStencilMask(ONE_OF(1, 0xfe, 0xff));
}

/* The bitwise operations with two inputs are left out: they make much of a difference of one. */
static void change_merging(void)
{
    mostly_enable(GL_BLEND);
    glBlendFuncSeparate(one_in(12) ? GL_SRC_ALPHA_SATURATE : FACTOR, FACTOR, FACTOR, FACTOR);
    glBlendEquation(one_in(3) ? ONE_OF(GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT, GL_MIN, GL_MAX)
                              : GL_FUNC_ADD);
    glBlendColor(between(0, 1), between(0, 1), between(0, 1), between(0, 1));
    glColorMask(!one_in(8), !one_in(8), !one_in(8), !one_in(8));
    glLogicOp(ONE_OF(GL_INVERT, GL_COPY_INVERTED));
    (one_in(8) ? glEnable : glDisable)(GL_COLOR_LOGIC_OP);
}

static void clear(void)
{
    glClearColor(between(0, 1), between(0, 1), between(0, 1), between(0, 1));
    glClearDepth(one_in(2) ? 1 : between(0.4f, 1));
    glClearStencil((GLint)below(3));
    glScissor((int)below(CELL / 2), (int)below(CELL / 2), CELL / 2, CELL / 2);
    glClear(ONE_OF(0, GL_COLOR_BUFFER_BIT) | ONE_OF(0, GL_DEPTH_BUFFER_BIT) |
            ONE_OF(0, GL_STENCIL_BUFFER_BIT));
    glScissor(0, 0, CELL, CELL);
}

void change_state(void)
{
    void (*const changes[])(void) = {
        change_light, change_material, change_transform, change_polygons, change_patterns,
        change_fog,   change_tests,    change_stencil,   change_merging,  clear};
    changes[below(COUNT(changes))]();
}
