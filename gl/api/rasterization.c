/* How points, lines and polygons become fragments, and fog. */
#include "api.h"

/* ---- Points ---- */

void glPointSize(GLfloat size)
{
    if (!RECORDED(glPointSize, size) && valid_value(size > 0) && acting())
        gl->state.point.size = size;
}

static size_t point_count(GLenum name)
{
    return name == GL_POINT_DISTANCE_ATTENUATION
               ? 3
               : IS_AMONG(name, GL_POINT_SIZE_MIN, GL_POINT_SIZE_MAX, GL_POINT_FADE_THRESHOLD_SIZE,
                          GL_POINT_SPRITE_COORD_ORIGIN);
}

void glPointParameterfv(GLenum pname, const GLfloat *params)
{
    const size_t size = point_count(pname) * sizeof *params;
    if (RECORDED_WITH(params, size, glPointParameterfv, pname) || !valid_enum(size) || !acting())
        return;
    if (pname == GL_POINT_DISTANCE_ATTENUATION)
        copy_bytes(gl->state.point.attenuation, params, size);
    else if (pname == GL_POINT_SPRITE_COORD_ORIGIN)
        SET_ENUM(gl->state.point.sprite_origin, params[0], GL_LOWER_LEFT, GL_UPPER_LEFT);
    else if (valid_value(params[0] >= 0))
        *(pname == GL_POINT_SIZE_MIN   ? &gl->state.point.least
          : pname == GL_POINT_SIZE_MAX ? &gl->state.point.most
                                       : &gl->state.point.fade_threshold) = params[0];
}

void glPointParameteriv(GLenum pname, const GLint *params)
{
    const floats converted = floats_of(params, point_count(pname), false);
    glPointParameterfv(pname, converted.values);
}

void glPointParameterf(GLenum pname, GLfloat param)
{
    glPointParameterfv(if_single(pname, point_count(pname)), (GLfloat[4]){param});
}

void glPointParameteri(GLenum pname, GLint param)
{
    glPointParameterf(pname, (GLfloat)param);
}

ALIAS(glPointParameterf, ARB);
ALIAS(glPointParameterf, EXT);
ALIAS(glPointParameterfv, ARB);
ALIAS(glPointParameterfv, EXT);

/* ---- Lines ---- */

void glLineWidth(GLfloat width)
{
    if (!RECORDED(glLineWidth, width) && valid_value(width > 0) && acting())
        gl->state.line.width = width;
}

void glLineStipple(GLint factor, GLushort pattern)
{
    if (RECORDED(glLineStipple, factor, pattern) || !acting())
        return;
    gl->state.line.stipple_repeat = MIN(MAX(factor, 1), 256);
    gl->state.line.stipple_pattern = pattern;
}

/* ---- Polygons ---- */

static bool is_face(GLenum name)
{
    return IS_AMONG(name, GL_FRONT, GL_BACK, GL_FRONT_AND_BACK);
}

void glCullFace(GLenum mode)
{
    if (!RECORDED(glCullFace, mode) && valid_enum(is_face(mode)) && changing())
        gl->state.polygon.culled = mode;
}

void glFrontFace(GLenum mode)
{
    if (!RECORDED(glFrontFace, mode) && valid_enum(mode == GL_CW || mode == GL_CCW) && changing())
        gl->state.polygon.front = mode;
}

void glPolygonMode(GLenum face, GLenum mode)
{
    if (RECORDED(glPolygonMode, face, mode) ||
        !valid_enum(is_face(face) && IS_AMONG(mode, GL_POINT, GL_LINE, GL_FILL)) || !acting())
        return;
    if (face != GL_BACK)
        gl->state.polygon.modes[FRONT] = mode;
    if (face != GL_FRONT)
        gl->state.polygon.modes[BACK] = mode;
}

/* The renderer takes only finite ones. */
void glPolygonOffset(GLfloat factor, GLfloat units)
{
    if (RECORDED(glPolygonOffset, factor, units) || !acting())
        return;
    gl->state.polygon.offset_factor = clamp(factor, -1e30f, 1e30f);
    gl->state.polygon.offset_units = clamp(units, -1e30f, 1e30f);
}

static const GLint stipple_sizes[3] = {32, 32, 1};

void glPolygonStipple(const GLubyte *mask)
{
    if (RECORDED_WITH_IMAGE(2, stipple_sizes, GL_COLOR_INDEX, GL_BITMAP, mask, glPolygonStipple) ||
        !changing() || !mask)
        return;
    const tgl_image image = tgl_given_image(2, stipple_sizes, GL_COLOR_INDEX, GL_BITMAP, mask);
    for (GLint i = 0; i < 32 * 32; i++) {
        uint32_t *row = &gl->state.polygon_stipple[i / 32];
        *row = *row << 1 | bit_of(&image, i % 32, i / 32, 0);
    }
}

void glGetPolygonStipple(GLubyte *mask)
{
    const tgl_pixel_store *store = &gl->client.store.pack;
    if (!is_ready())
        return;
    const tgl_image image =
        tgl_lay_out_image(store, 2, stipple_sizes, GL_COLOR_INDEX, GL_BITMAP, mask);
    for (GLint i = 0; i < 32 * 32; i++)
        tgl_write_pixel(&image, i % 32, i / 32, 0,
                        (float4){gl->state.polygon_stipple[i / 32] >> (31 - i % 32) & 1});
}

/* ---- Fog ---- */

static size_t fog_count(GLenum name)
{
    return name == GL_FOG_COLOR
               ? 4
               : (name >= GL_FOG_INDEX && name <= GL_FOG_MODE) || name == GL_FOG_COORD_SRC;
}

void glFogfv(GLenum pname, const GLfloat *params)
{
    if (RECORDED_WITH(params, fog_count(pname) * sizeof *params, glFogfv, pname) ||
        !valid_enum(fog_count(pname)) || !valid_value(pname != GL_FOG_DENSITY || params[0] >= 0) ||
        !changing())
        return;
    tgl_fog *fog = &gl->state.fog.settings;
    if (pname == GL_FOG_COLOR)
        fog->color = clamp_color(load4(params));
    else if (pname == GL_FOG_MODE)
        SET_ENUM(fog->mode, params[0], GL_LINEAR, GL_EXP, GL_EXP2);
    else if (pname == GL_FOG_COORD_SRC)
        SET_ENUM(fog->source, params[0], GL_FOG_COORD, GL_FRAGMENT_DEPTH);
    else
        *(float *[]){&gl->state.fog.index, &fog->density, &fog->start,
                     &fog->end}[pname - GL_FOG_INDEX] = params[0];
}

void glFogiv(GLenum pname, const GLint *params)
{
    const floats converted = floats_of(params, fog_count(pname), pname == GL_FOG_COLOR);
    glFogfv(pname, converted.values);
}

void glFogf(GLenum pname, GLfloat param)
{
    glFogfv(if_single(pname, fog_count(pname)), (GLfloat[4]){param});
}

void glFogi(GLenum pname, GLint param)
{
    glFogf(pname, (GLfloat)param);
}

/* ---- These two change no pixel. ---- */

void glHint(GLenum target, GLenum mode)
{
    const int place = PLACE_AMONG(target, GL_PERSPECTIVE_CORRECTION_HINT, GL_POINT_SMOOTH_HINT,
                                  GL_LINE_SMOOTH_HINT, GL_POLYGON_SMOOTH_HINT, GL_FOG_HINT,
                                  GL_TEXTURE_COMPRESSION_HINT, GL_GENERATE_MIPMAP_HINT);
    if (!RECORDED(glHint, target, mode) && is_ready() &&
        valid_enum(place >= 0 && IS_AMONG(mode, GL_DONT_CARE, GL_FASTEST, GL_NICEST)))
        gl->state.hints[place] = mode;
}

void glSampleCoverage(GLclampf value, GLboolean invert)
{
    if (RECORDED(glSampleCoverage, value, invert) || !is_ready())
        return;
    gl->state.sample_coverage.value = clamp(value, 0, 1);
    gl->state.sample_coverage.inverts = invert;
}
