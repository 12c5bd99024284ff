/* A texture unit's environment, and how it generates coordinates. */
#include "answer.h"

static tgl_unit *unit(void)
{
    return &gl->state.texture.units[active_unit()];
}

void glActiveTexture(GLenum texture)
{
    if (!RECORDED(glActiveTexture, texture) && is_ready() &&
        valid_enum(texture - GL_TEXTURE0 < TEXTURE_UNITS))
        gl->state.texture.active = texture;
}

ALIAS(glActiveTexture, ARB);

/* ---- The environment ---- */

static size_t environment_count(GLenum name)
{
    return name == GL_TEXTURE_ENV_COLOR ? 4 : 1;
}

/* The names of sources and operands lie in blocks of eight: for colour, for alpha, and again. */
static GLenum *argument_named(GLenum name)
{
    const GLenum place = name - GL_SOURCE0_RGB;
    if (place >= 32 || place % 8 >= 3)
        return NULL;
    tgl_combiner *half = place / 8 % 2 ? &unit()->alpha : &unit()->rgb;
    return (place < 16 ? half->sources : half->operands) + place % 8;
}

static void set_environment(GLenum name, const GLfloat *values)
{
    const float value = values[0];
    GLenum *argument = argument_named(name);
    if (argument && name < GL_OPERAND0_RGB)
        SET_ENUM(*argument, value, GL_TEXTURE, GL_CONSTANT, GL_PRIMARY_COLOR, GL_PREVIOUS,
                 GL_TEXTURE0, GL_TEXTURE1);
    else if (argument && name < GL_OPERAND0_ALPHA)
        SET_ENUM(*argument, value, GL_SRC_COLOR, GL_ONE_MINUS_SRC_COLOR, GL_SRC_ALPHA,
                 GL_ONE_MINUS_SRC_ALPHA);
    else if (argument)
        SET_ENUM(*argument, value, GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    else if (name == GL_TEXTURE_ENV_MODE && value == GL_REPLACE_EXT)
        unit()->mode = GL_REPLACE;
    else if (name == GL_TEXTURE_ENV_MODE)
        SET_ENUM(unit()->mode, value, GL_MODULATE, GL_REPLACE, GL_DECAL, GL_BLEND, GL_ADD,
                 GL_COMBINE);
    else if (name == GL_TEXTURE_ENV_COLOR)
        unit()->color = clamp_color(load4(values));
    else if (name == GL_COMBINE_RGB)
        SET_ENUM(unit()->rgb.function, value, GL_REPLACE, GL_MODULATE, GL_ADD, GL_ADD_SIGNED,
                 GL_INTERPOLATE, GL_SUBTRACT, GL_DOT3_RGB, GL_DOT3_RGBA);
    else if (name == GL_COMBINE_ALPHA)
        SET_ENUM(unit()->alpha.function, value, GL_REPLACE, GL_MODULATE, GL_ADD, GL_ADD_SIGNED,
                 GL_INTERPOLATE, GL_SUBTRACT);
    else if (valid_enum(name == GL_RGB_SCALE || name == GL_ALPHA_SCALE) &&
             valid_value(value == 1 || value == 2 || value == 4))
        (name == GL_RGB_SCALE ? &unit()->rgb : &unit()->alpha)->scale = value;
}

void glTexEnvfv(GLenum target, GLenum pname, const GLfloat *params)
{
    if (RECORDED_WITH(params, environment_count(pname) * sizeof *params, glTexEnvfv, target,
                      pname) ||
        !changing())
        return;
    if (target == GL_TEXTURE_FILTER_CONTROL && pname == GL_TEXTURE_LOD_BIAS)
        unit()->lod_bias = params[0];
    else if (target == GL_POINT_SPRITE && pname == GL_COORD_REPLACE)
        gl->state.point.replaces_texcoords[active_unit()] = params[0] != 0;
    else if (valid_enum(target == GL_TEXTURE_ENV))
        set_environment(pname, params);
}

void glTexEnviv(GLenum target, GLenum pname, const GLint *params)
{
    const floats converted =
        floats_of(params, environment_count(pname), pname == GL_TEXTURE_ENV_COLOR);
    glTexEnvfv(target, pname, converted.values);
}

void glTexEnvf(GLenum target, GLenum pname, GLfloat param)
{
    glTexEnvfv(target, if_single(pname, environment_count(pname)), (GLfloat[4]){param});
}

void glTexEnvi(GLenum target, GLenum pname, GLint param)
{
    glTexEnvf(target, pname, (GLfloat)param);
}

static answer environment_answer(GLenum target, GLenum name)
{
    tgl_unit *own = unit();
    if (target == GL_TEXTURE_FILTER_CONTROL && name == GL_TEXTURE_LOD_BIAS)
        return number(own->lod_bias);
    if (target == GL_POINT_SPRITE && name == GL_COORD_REPLACE)
        return number(gl->state.point.replaces_texcoords[active_unit()]);
    if (target != GL_TEXTURE_ENV)
        return no_answer(GL_INVALID_ENUM);
    if (argument_named(name))
        return number(*argument_named(name));
    if (name == GL_TEXTURE_ENV_COLOR)
        return COLOR_VALUES(own->color);
    return PAIRED(name, {GL_TEXTURE_ENV_MODE, own->mode}, {GL_COMBINE_RGB, own->rgb.function},
                  {GL_COMBINE_ALPHA, own->alpha.function}, {GL_RGB_SCALE, own->rgb.scale},
                  {GL_ALPHA_SCALE, own->alpha.scale});
}

void glGetTexEnvfv(GLenum target, GLenum pname, GLfloat *params)
{
    give_answer(environment_answer(target, pname), GL_FLOAT, params);
}

void glGetTexEnviv(GLenum target, GLenum pname, GLint *params)
{
    give_answer(environment_answer(target, pname), GL_INT, params);
}

/* ---- Generating coordinates ---- */

static size_t generation_count(GLenum name)
{
    return name == GL_OBJECT_PLANE || name == GL_EYE_PLANE ? 4 : name == GL_TEXTURE_GEN_MODE;
}

static bool can_generate(GLenum coord, GLenum mode)
{
    return mode == GL_OBJECT_LINEAR || mode == GL_EYE_LINEAR ||
           (mode == GL_SPHERE_MAP && coord <= GL_T) ||
           ((mode == GL_NORMAL_MAP || mode == GL_REFLECTION_MAP) && coord <= GL_R);
}

void glTexGenfv(GLenum coord, GLenum pname, const GLfloat *params)
{
    if (RECORDED_WITH(params, generation_count(pname) * sizeof *params, glTexGenfv, coord, pname) ||
        !valid_enum(coord - GL_S < 4 && generation_count(pname)) || !changing())
        return;
    tgl_generation *generation = &unit()->generation[coord - GL_S];
    if (pname == GL_OBJECT_PLANE)
        generation->object_plane = load4(params);
    else if (pname == GL_EYE_PLANE)
        generation->eye_plane = transform_plane(matrix_of(MODELVIEW), load4(params));
    else if (valid_enum(can_generate(coord, enum_of(params[0]))))
        generation->mode = enum_of(params[0]);
}

void glTexGeniv(GLenum coord, GLenum pname, const GLint *params)
{
    const floats converted = floats_of(params, generation_count(pname), false);
    glTexGenfv(coord, pname, converted.values);
}

void glTexGenf(GLenum coord, GLenum pname, GLfloat param)
{
    glTexGenfv(coord, if_single(pname, generation_count(pname)), (GLfloat[4]){param});
}

void glTexGeni(GLenum coord, GLenum pname, GLint param)
{
    glTexGenf(coord, pname, (GLfloat)param);
}

void glTexGendv(GLenum coord, GLenum pname, const GLdouble *params)
{
    GLfloat converted[4] = {0};
    for (size_t i = 0; i < generation_count(pname); i++)
        converted[i] = (GLfloat)params[i];
    glTexGenfv(coord, pname, converted);
}

void glTexGend(GLenum coord, GLenum pname, GLdouble param)
{
    glTexGenf(coord, pname, (GLfloat)param);
}

static answer generation_answer(GLenum coord, GLenum name)
{
    if (coord - GL_S >= 4 || !generation_count(name))
        return no_answer(GL_INVALID_ENUM);
    tgl_generation *own = &unit()->generation[coord - GL_S];
    return name == GL_OBJECT_PLANE ? VALUES(own->object_plane)
           : name == GL_EYE_PLANE  ? VALUES(own->eye_plane)
                                   : number(own->mode);
}

void glGetTexGenfv(GLenum coord, GLenum pname, GLfloat *params)
{
    give_answer(generation_answer(coord, pname), GL_FLOAT, params);
}

void glGetTexGeniv(GLenum coord, GLenum pname, GLint *params)
{
    give_answer(generation_answer(coord, pname), GL_INT, params);
}

void glGetTexGendv(GLenum coord, GLenum pname, GLdouble *params)
{
    give_answer(generation_answer(coord, pname), GL_DOUBLE, params);
}
