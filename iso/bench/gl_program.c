#include "gl_program.h"

#include <stdio.h>

#include "core/fail.h"
#include "core/memory.h"
#include "glsl.h"

/* In the order of their bits. */
static const char *const switch_names[FIRST_ON_UV2] = {
    "NORMALS",    "UVS",        "UVS2",          "COLORS",       "TEXTURE",
    "FACTOR",     "MASK",       "BACK",          "SHADOW",       "RECTANGLES",
    "PBR",        "METAL",      "FULLY_ROUGH",   "EMISSIVE",     "PACKED_OCCLUSION",
    "PACKED_MAP", "NORMAL_MAP", "OCCLUSION_MAP", "EMISSIVE_MAP", "TANGENTS",
    "LIGHT_BLEND"};

typedef struct preamble {
    char text[4096];
    size_t length;
} preamble;

#define ADD(out, ...)                                               \
    ((out)->length += (size_t)snprintf((out)->text + (out)->length, \
                                       sizeof(out)->text - (out)->length, __VA_ARGS__))

static void add_constant(preamble *out, const char *type, const char *name, const float *values,
                         int count)
{
    ADD(out, "const %s %s = %s(", type, name, type);
    for (int i = 0; i < count; i++)
        ADD(out, "%.8e%s", (double)values[i], i < count - 1 ? ", " : ");\n");
}

static void add_vec3(preamble *out, const char *name, tsr_vec3 v)
{
    add_constant(out, "vec3", name, (float[]){v.x, v.y, v.z}, 3);
}

/* The switches are constants, so the compiler drops what is off, inputs and varyings included. */
static void add_switches(preamble *out, unsigned uses)
{
    const unsigned each_map = (1 << MAP_COUNT) - 1;
    for (unsigned i = 0; i < COUNT_OF(switch_names); i++)
        ADD(out, "const bool %s = bool(%u);\n", switch_names[i], uses >> i & 1);
    ADD(out, "const int ON_UV2 = %u, MOVED = %u;\n", uses >> FIRST_ON_UV2 & each_map,
        uses >> FIRST_MOVED & each_map);
}

static void add_lighting(preamble *out, const tsr_lighting *lighting)
{
    add_vec3(out, "SUN", lighting->sun);
    add_vec3(out, "SUNLIGHT", lighting->sunlight);
    add_vec3(out, "ZENITH", lighting->zenith);
    add_vec3(out, "HORIZON", lighting->horizon);
    add_vec3(out, "GROUND", lighting->ground);
    add_constant(out, "float", "EXPOSURE", &lighting->exposure, 1);

    static const tsr_shadow_map unused = {.depth = {NULL, 16, 16}};
    const tsr_shadow_map *map = lighting->shadows ? lighting->shadows : &unused;
    add_constant(out, "mat4", "WORLD_TO_TEXELS", map->world_to_texels.m, 16);
    add_vec3(out, "COLUMN_STEP", map->column_step);
    add_vec3(out, "ROW_STEP", map->row_step);
    add_constant(out, "float", "DEPTH_BIAS", &map->depth_bias, 1);
    add_constant(out, "vec2", "SHADOW_SIZE",
                 (float[]){(float)map->depth.width, (float)map->depth.height}, 2);
}

static void attach_shader(GLuint program, GLenum stage, const char *const *parts, GLsizei count)
{
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, count, parts, NULL);
    glCompileShader(shader);
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled) {
        char log[256];
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        fail("llvmpipe refused a shader: %s", log);
    }
    glAttachShader(program, shader);
}

static GLuint link_program(unsigned uses, const tsr_lighting *lighting)
{
    preamble start = {0};
    ADD(&start, "#version 330 core\n");
    add_switches(&start, uses);
    add_lighting(&start, lighting);

    GLuint program = glCreateProgram();
    attach_shader(program, GL_VERTEX_SHADER, (const char *[]){start.text, glsl_vertex}, 2);
    if (uses & USES_RECTANGLES)
        attach_shader(program, GL_GEOMETRY_SHADER, (const char *[]){start.text, glsl_rectangles},
                      2);
    const char *parts[] = {start.text, glsl_inputs, glsl_shadow,
                           glsl_light, glsl_pbr,    glsl_fragment};
    attach_shader(program, GL_FRAGMENT_SHADER, parts, COUNT_OF(parts));
    glLinkProgram(program);

    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[256];
        glGetProgramInfoLog(program, sizeof log, NULL, log);
        fail("llvmpipe refused a program: %s", log);
    }
    return program;
}

static gl_program create_program(unsigned uses, const tsr_lighting *lighting)
{
    static const char *const samplers[] = {[UNIT_PACKED_MAP] = "packed_map",
                                           [UNIT_NORMAL_MAP] = "normal_map",
                                           [UNIT_OCCLUSION_MAP] = "occlusion_map",
                                           [UNIT_EMISSIVE_MAP] = "emissive_map",
                                           [UNIT_IMAGE] = "image",
                                           [UNIT_SHADOW_MAP] = "shadow_map"};
    GLuint name = link_program(uses, lighting);
    glUseProgram(name);
    for (GLint unit = 0; unit < (GLint)COUNT_OF(samplers); unit++)
        glUniform1i(glGetUniformLocation(name, samplers[unit]), unit);
    return (gl_program){
        .name = name,
        .camera = glGetUniformLocation(name, "camera"),
        .frame_size = glGetUniformLocation(name, "frame_size"),
        .factor = glGetUniformLocation(name, "factor"),
        .cutoff = glGetUniformLocation(name, "cutoff"),
        .eye = glGetUniformLocation(name, "eye"),
        .linear_factor = glGetUniformLocation(name, "linear_factor"),
        .metallic = glGetUniformLocation(name, "metallic"),
        .roughness = glGetUniformLocation(name, "roughness"),
        .normal_scale = glGetUniformLocation(name, "normal_scale"),
        .occlusion_strength = glGetUniformLocation(name, "occlusion_strength"),
        .emissive = glGetUniformLocation(name, "emissive"),
        .uv_transforms = glGetUniformLocation(name, "uv_transforms"),
    };
}

const gl_program *gl_program_find(unsigned uses, const tsr_lighting *lighting)
{
    static struct entry {
        unsigned uses;
        gl_program program;
        struct entry *next;
    } * entries;

    for (const struct entry *entry = entries; entry; entry = entry->next)
        if (entry->uses == uses)
            return &entry->program;
    struct entry *entry = memory_allocate(sizeof *entry);
    *entry = (struct entry){uses, create_program(uses, lighting), entries};
    entries = entry;
    return &entry->program;
}
