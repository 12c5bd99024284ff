/* Lights and materials. */
#include "answer.h"

void glShadeModel(GLenum mode)
{
    if (!RECORDED(glShadeModel, mode) && is_ready() &&
        valid_enum(mode == GL_FLAT || mode == GL_SMOOTH) &&
        mode != gl->state.lighting.shade_model && changing())
        gl->state.lighting.shade_model = mode;
}

/* ---- Lights ---- */

static size_t light_count(GLenum name)
{
    if (name < GL_AMBIENT || name > GL_QUADRATIC_ATTENUATION)
        return 0;
    return name <= GL_POSITION ? 4 : name == GL_SPOT_DIRECTION ? 3 : 1;
}

static float *light_field(GLenum light, GLenum name)
{
    tgl_light_settings *own = &gl->state.lighting.lights[light - GL_LIGHT0];
    void *const fields[] = {&own->ambient,       &own->diffuse,        &own->specular,
                            &own->position,      &own->spot_direction, &own->spot_exponent,
                            &own->spot_cutoff,   own->attenuation,     own->attenuation + 1,
                            own->attenuation + 2};
    return fields[name - GL_AMBIENT];
}

static bool is_in_range(GLenum name, float value)
{
    if (name == GL_SPOT_CUTOFF)
        return (value >= 0 && value <= 90) || value == 180;
    return name < GL_SPOT_EXPONENT || (value >= 0 && (name != GL_SPOT_EXPONENT || value <= 128));
}

void glLightfv(GLenum light, GLenum pname, const GLfloat *params)
{
    const size_t size = light_count(pname) * sizeof *params;
    if (RECORDED_WITH(params, size, glLightfv, light, pname) ||
        !valid_enum(light - GL_LIGHT0 < LIGHTS && size) ||
        !valid_value(is_in_range(pname, params[0])) || !changing())
        return;
    float4 value = {0};
    copy_bytes(&value, params, size);
    if (pname == GL_POSITION || pname == GL_SPOT_DIRECTION)
        value = transform_point(matrix_of(MODELVIEW), value);
    copy_bytes(light_field(light, pname), &value, size);
}

void glLightiv(GLenum light, GLenum pname, const GLint *params)
{
    const floats converted = floats_of(params, light_count(pname), pname <= GL_SPECULAR);
    glLightfv(light, pname, converted.values);
}

void glLightf(GLenum light, GLenum pname, GLfloat param)
{
    glLightfv(light, if_single(pname, light_count(pname)), (GLfloat[4]){param});
}

void glLighti(GLenum light, GLenum pname, GLint param)
{
    glLightf(light, pname, (GLfloat)param);
}

static answer light_answer(GLenum light, GLenum name)
{
    if (light - GL_LIGHT0 >= LIGHTS || !light_count(name))
        return no_answer(GL_INVALID_ENUM);
    return answer_from(GL_FLOAT, light_field(light, name), light_count(name) * sizeof(float),
                       name <= GL_SPECULAR);
}

void glGetLightfv(GLenum light, GLenum pname, GLfloat *params)
{
    give_answer(light_answer(light, pname), GL_FLOAT, params);
}

void glGetLightiv(GLenum light, GLenum pname, GLint *params)
{
    give_answer(light_answer(light, pname), GL_INT, params);
}

/* ---- The model ---- */

static size_t model_count(GLenum name)
{
    return name == GL_LIGHT_MODEL_AMBIENT
               ? 4
               : IS_AMONG(name, GL_LIGHT_MODEL_LOCAL_VIEWER, GL_LIGHT_MODEL_TWO_SIDE,
                          GL_LIGHT_MODEL_COLOR_CONTROL);
}

void glLightModelfv(GLenum pname, const GLfloat *params)
{
    if (RECORDED_WITH(params, model_count(pname) * sizeof *params, glLightModelfv, pname) ||
        !valid_enum(model_count(pname)) || !changing())
        return;
    if (pname == GL_LIGHT_MODEL_AMBIENT)
        gl->state.lighting.ambient = load4(params);
    else if (pname == GL_LIGHT_MODEL_LOCAL_VIEWER)
        gl->state.lighting.has_local_viewer = params[0] != 0;
    else if (pname == GL_LIGHT_MODEL_TWO_SIDE)
        gl->state.lighting.is_two_sided = params[0] != 0;
    else
        SET_ENUM(gl->state.lighting.color_control, params[0], GL_SINGLE_COLOR,
                 GL_SEPARATE_SPECULAR_COLOR);
}

void glLightModeliv(GLenum pname, const GLint *params)
{
    const floats converted = floats_of(params, model_count(pname), pname == GL_LIGHT_MODEL_AMBIENT);
    glLightModelfv(pname, converted.values);
}

void glLightModelf(GLenum pname, GLfloat param)
{
    glLightModelfv(if_single(pname, model_count(pname)), (GLfloat[4]){param});
}

void glLightModeli(GLenum pname, GLint param)
{
    glLightModelf(pname, (GLfloat)param);
}

/* ---- Materials. They are attributes, so a change breaks no batch. ---- */

static size_t material_count(GLenum name)
{
    return name == GL_COLOR_INDEXES                  ? 3
           : name == GL_SHININESS                    ? 1
           : tgl_material_attributes(GL_FRONT, name) ? 4
                                                     : 0;
}

static void set_color_indexes(GLenum face, const GLfloat *values)
{
    if (RECORDED_WITH(values, sizeof(float[3]), set_color_indexes, face))
        return;
    for (uint32_t side = 0; side < SIDES; side++) {
        if (face != (side == FRONT ? GL_BACK : GL_FRONT))
            copy_bytes(gl->state.lighting.color_indexes[side], values, sizeof(float[3]));
    }
}

void glMaterialfv(GLenum face, GLenum pname, const GLfloat *params)
{
    if (!valid_when_run(IS_AMONG(face, GL_FRONT, GL_BACK, GL_FRONT_AND_BACK) &&
                            material_count(pname),
                        GL_INVALID_ENUM) ||
        !valid_when_run(pname != GL_SHININESS || (params[0] >= 0 && params[0] <= 128),
                        GL_INVALID_VALUE))
        return;
    if (pname == GL_COLOR_INDEXES)
        set_color_indexes(face, params);
    FOR_EACH_BIT(attribute, tgl_material_attributes(face, pname))
        give_attribute(attribute,
                       pname == GL_SHININESS ? (float4){params[0], 0, 0, 1} : load4(params));
}

void glMaterialiv(GLenum face, GLenum pname, const GLint *params)
{
    const floats converted = floats_of(params, material_count(pname), material_count(pname) == 4);
    glMaterialfv(face, pname, converted.values);
}

void glMaterialf(GLenum face, GLenum pname, GLfloat param)
{
    glMaterialfv(face, if_single(pname, material_count(pname)), (GLfloat[4]){param});
}

void glMateriali(GLenum face, GLenum pname, GLint param)
{
    glMaterialf(face, pname, (GLfloat)param);
}

static answer material_answer(GLenum face, GLenum name)
{
    if ((face != GL_FRONT && face != GL_BACK) || !material_count(name) ||
        name == GL_AMBIENT_AND_DIFFUSE)
        return no_answer(GL_INVALID_ENUM);
    if (name == GL_COLOR_INDEXES)
        return VALUES(gl->state.lighting.color_indexes[face == GL_BACK]);
    const uint32_t bit = tgl_material_attributes(face, name);
    const float4 *value =
        &gl->state.attributes[bit & tgl_tracked_attributes() ? COLOR : __builtin_ctz(bit)];
    return answer_from(GL_FLOAT, value, material_count(name) * sizeof(float), name != GL_SHININESS);
}

void glGetMaterialfv(GLenum face, GLenum pname, GLfloat *params)
{
    give_answer(material_answer(face, pname), GL_FLOAT, params);
}

void glGetMaterialiv(GLenum face, GLenum pname, GLint *params)
{
    give_answer(material_answer(face, pname), GL_INT, params);
}

void glColorMaterial(GLenum face, GLenum mode)
{
    if (RECORDED(glColorMaterial, face, mode)) {
        tgl_forget_attributes();
        return;
    }
    if (!valid_enum(tgl_material_attributes(face, mode) && mode != GL_SHININESS) || !changing())
        return;
    tgl_update_tracked_attributes();
    gl->state.lighting.tracked_face = face;
    gl->state.lighting.tracked_part = mode;
}
