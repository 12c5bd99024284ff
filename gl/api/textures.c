/* Texture objects and their parameters. */
#include "../batch/sampler.h"
#include "answer.h"
#include "names.h"

void glGenTextures(GLsizei n, GLuint *textures)
{
    generate_names(&gl->textures, n, textures);
}

static void unbind(GLuint name)
{
    for (size_t i = 0; i < (size_t)TEXTURE_UNITS * TARGETS; i++) {
        GLuint *bound = &gl->state.texture.units[i / TARGETS].bound[i % TARGETS];
        *bound = *bound == name ? 0 : *bound;
    }
}

void glDeleteTextures(GLsizei n, const GLuint *textures)
{
    delete_names(&gl->textures, n, textures, unbind);
}

GLboolean glIsTexture(GLuint texture)
{
    const tgl_texture *found = tgl_find(&gl->textures, texture);
    return is_ready() && found && found->target;
}

void glBindTexture(GLenum target, GLuint texture)
{
    if (RECORDED(glBindTexture, target, texture) || !is_ready() ||
        !valid_enum(target_named(target) >= 0))
        return;
    if (texture) {
        tgl_texture *found = tgl_find_or_add(&gl->textures, texture);
        if (found && !found->target) {
            found->target = target;
            found->sampling = tgl_default_sampling;
        }
        if (!found || !valid_operation(found->target == target))
            return;
    }
    GLuint *bound = &gl->state.texture.units[active_unit()].bound[target_named(target)];
    if (*bound != texture && changing())
        *bound = texture;
}

static void prioritize(GLuint name, GLfloat priority)
{
    tgl_texture *texture = tgl_find(&gl->textures, name);
    if (!RECORDED(prioritize, name, priority) && is_ready() && texture)
        texture->sampling.priority = clamp(priority, 0, 1);
}

void glPrioritizeTextures(GLsizei n, const GLuint *textures, const GLclampf *priorities)
{
    for (GLsizei i = 0; valid_value(n >= 0) && i < n; i++)
        prioritize(textures[i], priorities[i]);
}

/* They all are, and then the array is to be left alone. */
GLboolean glAreTexturesResident(GLsizei n, const GLuint *textures, GLboolean *residences)
{
    (void)residences;
    bool are_textures = is_ready() && valid_value(n >= 0);
    for (GLsizei i = 0; are_textures && i < n; i++)
        are_textures = valid_value(glIsTexture(textures[i]));
    return are_textures;
}

ALIAS(glAreTexturesResident, EXT);
ALIAS(glBindTexture, EXT);
ALIAS(glDeleteTextures, EXT);
ALIAS(glGenTextures, EXT);
ALIAS(glIsTexture, EXT);
ALIAS(glPrioritizeTextures, EXT);

/* ---- Parameters ---- */

static size_t parameter_count(GLenum name)
{
    return name == GL_TEXTURE_BORDER_COLOR ? 4 : 1;
}

static int axis_wrapped_by(GLenum name)
{
    return PLACE_AMONG(name, GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R);
}

/* NULL: the parameter is not a float. */
static float *float_named(tgl_sampling *sampling, GLenum name)
{
    float *const fields[] = {NULL, &sampling->min_lod, &sampling->max_lod, &sampling->lod_bias,
                             &sampling->priority};
    return fields[PLACE_AMONG(name, GL_TEXTURE_MIN_LOD, GL_TEXTURE_MAX_LOD, GL_TEXTURE_LOD_BIAS,
                              GL_TEXTURE_PRIORITY) +
                  1];
}

static void set_parameter(tgl_sampling *sampling, GLenum name, const GLfloat *values)
{
    const float value = values[0];
    float *field = float_named(sampling, name);
    if (field)
        *field = name == GL_TEXTURE_PRIORITY ? clamp(value, 0, 1) : clamp(value, -1e9f, 1e9f);
    else if (axis_wrapped_by(name) >= 0)
        SET_ENUM(sampling->wrap[axis_wrapped_by(name)], value, GL_REPEAT, GL_CLAMP,
                 GL_CLAMP_TO_EDGE, GL_CLAMP_TO_BORDER, GL_MIRRORED_REPEAT);
    else if (name == GL_TEXTURE_MIN_FILTER)
        SET_ENUM(sampling->min_filter, value, GL_NEAREST, GL_LINEAR, GL_NEAREST_MIPMAP_NEAREST,
                 GL_LINEAR_MIPMAP_NEAREST, GL_NEAREST_MIPMAP_LINEAR, GL_LINEAR_MIPMAP_LINEAR);
    else if (name == GL_TEXTURE_MAG_FILTER)
        SET_ENUM(sampling->mag_filter, value, GL_NEAREST, GL_LINEAR);
    else if (name == GL_TEXTURE_BORDER_COLOR)
        sampling->border_color = clamp_color(load4(values));
    else if (name == GL_DEPTH_TEXTURE_MODE)
        SET_ENUM(sampling->depth_mode, value, GL_LUMINANCE, GL_INTENSITY, GL_ALPHA);
    else if (name == GL_TEXTURE_COMPARE_MODE)
        SET_ENUM(sampling->compare_mode, value, GL_NONE, GL_COMPARE_R_TO_TEXTURE);
    else if (name == GL_TEXTURE_COMPARE_FUNC)
        SET_ENUM(sampling->compare_test, value, GL_NEVER, GL_LESS, GL_EQUAL, GL_LEQUAL, GL_GREATER,
                 GL_NOTEQUAL, GL_GEQUAL, GL_ALWAYS);
    else if (name == GL_GENERATE_MIPMAP)
        sampling->generates_levels = value != 0;
    else if (valid_enum(name == GL_TEXTURE_BASE_LEVEL || name == GL_TEXTURE_MAX_LEVEL) &&
             valid_value(value >= 0))
        *(name == GL_TEXTURE_BASE_LEVEL ? &sampling->base_level : &sampling->max_level) =
            round_to_int(value);
}

/* Many programs set the same again for every draw, which must not cost a new copy of the texels. */
void glTexParameterfv(GLenum target, GLenum pname, const GLfloat *params)
{
    if (RECORDED_WITH(params, parameter_count(pname) * sizeof *params, glTexParameterfv, target,
                      pname) ||
        !is_ready() || !valid_enum(target_named(target) >= 0))
        return;
    tgl_texture *texture = bound_texture(active_unit(), (uint32_t)target_named(target));
    tgl_sampling sampling = texture->sampling;
    set_parameter(&sampling, pname, params);
    if (same_bytes(&sampling, &texture->sampling, sizeof sampling) || !changing())
        return;
    texture->sampling = sampling;
    tgl_texture_changed(texture);
}

void glTexParameteriv(GLenum target, GLenum pname, const GLint *params)
{
    const floats converted =
        floats_of(params, parameter_count(pname), pname == GL_TEXTURE_BORDER_COLOR);
    glTexParameterfv(target, pname, converted.values);
}

void glTexParameterf(GLenum target, GLenum pname, GLfloat param)
{
    glTexParameterfv(target, if_single(pname, parameter_count(pname)), (GLfloat[4]){param});
}

void glTexParameteri(GLenum target, GLenum pname, GLint param)
{
    glTexParameterf(target, pname, (GLfloat)param);
}

static answer parameter_answer(GLenum target, GLenum name)
{
    if (!is_ready() || target_named(target) < 0)
        return no_answer(GL_INVALID_ENUM);
    tgl_sampling *own = &bound_texture(active_unit(), (uint32_t)target_named(target))->sampling;
    const float *field = float_named(own, name);
    if (field)
        return number(*field);
    if (axis_wrapped_by(name) >= 0)
        return number(own->wrap[axis_wrapped_by(name)]);
    if (name == GL_TEXTURE_BORDER_COLOR)
        return COLOR_VALUES(own->border_color);
    return PAIRED(
        name, {GL_TEXTURE_MIN_FILTER, own->min_filter}, {GL_TEXTURE_MAG_FILTER, own->mag_filter},
        {GL_TEXTURE_BASE_LEVEL, own->base_level}, {GL_TEXTURE_MAX_LEVEL, own->max_level},
        {GL_DEPTH_TEXTURE_MODE, own->depth_mode}, {GL_TEXTURE_COMPARE_MODE, own->compare_mode},
        {GL_TEXTURE_COMPARE_FUNC, own->compare_test}, {GL_GENERATE_MIPMAP, own->generates_levels},
        {GL_TEXTURE_RESIDENT, GL_TRUE});
}

void glGetTexParameterfv(GLenum target, GLenum pname, GLfloat *params)
{
    give_answer(parameter_answer(target, pname), GL_FLOAT, params);
}

void glGetTexParameteriv(GLenum target, GLenum pname, GLint *params)
{
    give_answer(parameter_answer(target, pname), GL_INT, params);
}
