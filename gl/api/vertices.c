/* Immediate mode. */
#include "forms.h"

void glBegin(GLenum mode)
{
    if (gl->is_recording)
        tgl_record_begin(mode);
    else
        tgl_begin(mode, false);
}

void glEnd(void)
{
    if (gl->is_recording)
        tgl_record_end();
    else
        tgl_end();
}

ALWAYS_INLINE void give_texcoord(GLenum unit, float4 value)
{
    if (valid_when_run(unit - GL_TEXTURE0 < TEXTURE_UNITS, GL_INVALID_ENUM))
        give_attribute(TEXCOORD + unit - GL_TEXTURE0, value);
}

/* Colours are never indexes here, so it is only kept. */
static void set_index(GLfloat index)
{
    if (!RECORDED(set_index, index))
        gl->state.current.index = index;
}

static void give_index(uint32_t component, float4 value)
{
    set_index(value[component]);
}

static void draw_rect(float x1, float y1, float x2, float y2)
{
    if (!gl->is_recording && !is_ready())
        return;
    glBegin(GL_QUADS);
    glVertex2f(x1, y1);
    glVertex2f(x2, y1);
    glVertex2f(x2, y2);
    glVertex2f(x1, y2);
    glEnd();
}

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types. */
#define DEFINE_FOR_UNIT(name, size, type, one, suffix)                   \
    void name(GLenum target, PARAMETERS##size(type))                     \
    {                                                                    \
        give_texcoord(target, VALUE##size(x, y, z, w, one));             \
    }                                                                    \
    void name##v(GLenum target, const type *v)                           \
    {                                                                    \
        give_texcoord(target, VALUE##size(v[0], v[1], v[2], v[3], one)); \
    }                                                                    \
    ALIASES(name, suffix)

#define DEFINE_RECT(name, type)                                \
    void name(type x1, type y1, type x2, type y2)              \
    {                                                          \
        draw_rect((float)x1, (float)y1, (float)x2, (float)y2); \
    }                                                          \
    void name##v(const type *v1, const type *v2)               \
    {                                                          \
        name(v1[0], v1[1], v2[0], v2[1]);                      \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

/* clang-format off */
COORDINATE_TYPES(DEFINE, glVertex, 2, give_attribute, POSITION)
COORDINATE_TYPES(DEFINE, glVertex, 3, give_attribute, POSITION)
COORDINATE_TYPES(DEFINE, glVertex, 4, give_attribute, POSITION)
COORDINATE_TYPES(DEFINE, glTexCoord, 1, give_attribute, TEXCOORD)
COORDINATE_TYPES(DEFINE, glTexCoord, 2, give_attribute, TEXCOORD)
COORDINATE_TYPES(DEFINE, glTexCoord, 3, give_attribute, TEXCOORD)
COORDINATE_TYPES(DEFINE, glTexCoord, 4, give_attribute, TEXCOORD)
COORDINATE_TYPES(DEFINE_FOR_UNIT, glMultiTexCoord, 1, ARB)
COORDINATE_TYPES(DEFINE_FOR_UNIT, glMultiTexCoord, 2, ARB)
COORDINATE_TYPES(DEFINE_FOR_UNIT, glMultiTexCoord, 3, ARB)
COORDINATE_TYPES(DEFINE_FOR_UNIT, glMultiTexCoord, 4, ARB)
NORMAL_TYPES(DEFINE, glNormal, 3, give_attribute, NORMAL)
COLOR_TYPES(DEFINE, glColor, 3, give_attribute, COLOR)
COLOR_TYPES(DEFINE, glColor, 4, give_attribute, COLOR)
COLOR_TYPES(DEFINE_WITH_ALIASES, glSecondaryColor, 3, give_attribute, SECONDARY_COLOR, EXT)
DEFINE_WITH_ALIASES(glFogCoordf, 1, GLfloat, 1, give_attribute, FOG_COORD, EXT)
DEFINE_WITH_ALIASES(glFogCoordd, 1, GLdouble, 1, give_attribute, FOG_COORD, EXT)
DEFINE(glEdgeFlag, 1, GLboolean, 1, give_attribute, EDGE_FLAG)
DEFINE(glIndexub, 1, GLubyte, 1, give_index, 0)
DEFINE(glIndexs, 1, GLshort, 1, give_index, 0)
DEFINE(glIndexi, 1, GLint, 1, give_index, 0)
DEFINE(glIndexf, 1, GLfloat, 1, give_index, 0)
DEFINE(glIndexd, 1, GLdouble, 1, give_index, 0)
DEFINE_RECT(glRects, GLshort)
DEFINE_RECT(glRecti, GLint)
DEFINE_RECT(glRectf, GLfloat)
DEFINE_RECT(glRectd, GLdouble)
/* clang-format on */
