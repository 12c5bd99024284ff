#include <stdio.h>

#include "core/fail.h"
#include "core/memory.h"
#include "gl.h"

static const char vertex_shader[] = "layout(location = 0) in vec3 position;\n"
                                    "layout(location = 1) in vec3 vertex_normal;\n"
                                    "layout(location = 2) in vec2 vertex_uv;\n"
                                    "layout(location = 3) in vec4 vertex_color;\n"
                                    "uniform mat4 camera;\n"
                                    "out vec3 normal;\n"
                                    "out vec2 uv;\n"
                                    "out vec4 color;\n"
                                    "void main() {\n"
                                    "    gl_Position = camera * vec4(position, 1);\n"
                                    "    if (LIGHT) normal = vertex_normal;\n"
                                    "    if (TEXTURE) uv = vertex_uv;\n"
                                    "    if (COLORS) color = vertex_color;\n"
                                    "}\n";

static const char fragment_shader[] =
    "uniform sampler2D image;\n"
    "uniform vec4 factor;\n"
    "uniform float cutoff;\n"
    "in vec3 normal;\n"
    "in vec2 uv;\n"
    "in vec4 color;\n"
    "out vec4 result;\n"
    "void main() {\n"
    "    vec4 base = vec4(1);\n"
    "    if (FACTOR) base *= factor;\n"
    "    if (TEXTURE) base *= texture(image, uv);\n"
    "    if (COLORS) base *= color;\n"
    "    if (MASK && base.a < cutoff) discard;\n"
    "    if (LIGHT) {\n"
    "        float facing = dot(normalize(normal), 0.35 * normalize(vec3(1, 2, 3)));\n"
    "        base.rgb *= 0.65 + (BACK && !gl_FrontFacing ? -facing : facing);\n"
    "    }\n"
    "    result = base;\n"
    "}\n";

/* The switches are constants, so the compiler drops what is off, inputs and varyings included. */
static void attach_shader(GLuint program, GLenum stage, unsigned uses, const char *body)
{
    char switches[256];
    snprintf(switches, sizeof switches,
             "#version 330 core\nconst bool LIGHT = bool(%u), TEXTURE = bool(%u), "
             "COLORS = bool(%u), FACTOR = bool(%u), MASK = bool(%u), BACK = bool(%u);\n",
             uses & USES_LIGHT, uses & USES_TEXTURE, uses & USES_COLORS, uses & USES_FACTOR,
             uses & USES_MASK, uses & USES_BACK);
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 2, (const char *[]){switches, body}, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

static GLuint find_program(unsigned uses)
{
    static GLuint programs[USES_COMBINATIONS];
    if (programs[uses])
        return programs[uses];

    GLuint program = glCreateProgram();
    attach_shader(program, GL_VERTEX_SHADER, uses, vertex_shader);
    attach_shader(program, GL_FRAGMENT_SHADER, uses, fragment_shader);
    glLinkProgram(program);

    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[256];
        glGetProgramInfoLog(program, sizeof log, NULL, log);
        fail("llvmpipe refused a shader: %s", log);
    }
    return programs[uses] = program;
}

/* With Tessera's own mip levels, so that both renderers read the same texels. */
static GLuint upload_texture(const tsr_texture *texture)
{
    static const GLint wraps[] = {[TSR_WRAP_REPEAT] = GL_REPEAT,
                                  [TSR_WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
                                  [TSR_WRAP_MIRROR] = GL_MIRRORED_REPEAT};
    static const GLint filters[] = {[TSR_FILTER_BILINEAR] = GL_LINEAR_MIPMAP_NEAREST,
                                    [TSR_FILTER_NEAREST] = GL_NEAREST_MIPMAP_NEAREST,
                                    [TSR_FILTER_TRILINEAR] = GL_LINEAR_MIPMAP_LINEAR};
    GLuint name = 0;
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    for (GLint level = 0; level < (GLint)texture->level_count; level++)
        glTexImage2D(GL_TEXTURE_2D, level, GL_RGBA8, texture->widths[level],
                     texture->heights[level], 0, GL_BGRA, GL_UNSIGNED_BYTE,
                     texture->texels + texture->offsets[level]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, (GLint)texture->level_count - 1);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wraps[texture->wrap_u]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wraps[texture->wrap_v]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filters[texture->filter]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER,
                    texture->filter == TSR_FILTER_NEAREST ? GL_NEAREST : GL_LINEAR);
    return name;
}

static GLuint find_texture(const tsr_texture *texture)
{
    static struct upload {
        const tsr_texture *texture;
        GLuint name;
        struct upload *next;
    } * uploads;

    for (const struct upload *upload = uploads; upload; upload = upload->next)
        if (upload->texture == texture)
            return upload->name;
    struct upload *upload = memory_allocate(sizeof *upload);
    *upload = (struct upload){texture, upload_texture(texture), uploads};
    uploads = upload;
    return upload->name;
}

static tsr_color color_of(const tsr_material *material)
{
    return material->base_color ? *material->base_color : (tsr_color){1, 1, 1, 1};
}

gl_material gl_material_create(const tsr_draw *draw, bool lit)
{
    static const tsr_material plain;
    const tsr_material *source = draw->material ? draw->material : &plain;
    gl_material material = {.source = source};

    if (lit && !source->unlit && draw->mesh->normals.data)
        material.uses |= USES_LIGHT | (source->double_sided ? USES_BACK : 0);
    if (source->texture) {
        material.uses |= USES_TEXTURE;
        material.texture = find_texture(source->texture);
    }
    if (draw->mesh->colors.data)
        material.uses |= USES_COLORS;
    const tsr_color color = color_of(source);
    if (color.r != 1 || color.g != 1 || color.b != 1 || color.a != 1)
        material.uses |= USES_FACTOR;
    if (source->alpha_mode == TSR_ALPHA_MASK)
        material.uses |= USES_MASK;

    material.program = find_program(material.uses);
    material.camera = glGetUniformLocation(material.program, "camera");
    material.factor = glGetUniformLocation(material.program, "factor");
    material.cutoff = glGetUniformLocation(material.program, "cutoff");
    return material;
}

/* Mesa itself skips the calls that change nothing. */
void gl_material_bind(const gl_material *material, const tsr_mat4 *camera)
{
    const tsr_material *source = material->source;
    const tsr_color color = color_of(source);
    glUseProgram(material->program);
    glUniformMatrix4fv(material->camera, 1, GL_FALSE, camera->m);
    glUniform4f(material->factor, color.r, color.g, color.b, color.a);
    glUniform1f(material->cutoff, source->mask_cutoff ? *source->mask_cutoff : 0.5f);
    if (material->texture)
        glBindTexture(GL_TEXTURE_2D, material->texture);
    (source->double_sided ? glDisable : glEnable)(GL_CULL_FACE);
}
