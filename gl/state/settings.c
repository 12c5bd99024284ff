/* The settings of a new context. Whatever is left out here is zero. */
#include "settings.h"

#define WHITE      \
    {              \
        1, 1, 1, 1 \
    }
#define BLACK      \
    {              \
        0, 0, 0, 1 \
    }

const tgl_sampling tgl_default_sampling = {
    .min_filter = GL_NEAREST_MIPMAP_LINEAR,
    .mag_filter = GL_LINEAR,
    .wrap = {GL_REPEAT, GL_REPEAT, GL_REPEAT},
    .min_lod = -1000,
    .max_lod = 1000,
    .priority = 1,
    .max_level = 1000,
    .depth_mode = GL_LUMINANCE,
    .compare_test = GL_LEQUAL,
};

static const tgl_unit default_unit = {
    .mode = GL_MODULATE,
    .rgb = {GL_MODULATE,
            {GL_TEXTURE, GL_PREVIOUS, GL_CONSTANT},
            {GL_SRC_COLOR, GL_SRC_COLOR, GL_SRC_ALPHA},
            1},
    .alpha = {GL_MODULATE,
              {GL_TEXTURE, GL_PREVIOUS, GL_CONSTANT},
              {GL_SRC_ALPHA, GL_SRC_ALPHA, GL_SRC_ALPHA},
              1},
    .generation = {{GL_EYE_LINEAR, {1, 0, 0, 0}, {1, 0, 0, 0}},
                   {GL_EYE_LINEAR, {0, 1, 0, 0}, {0, 1, 0, 0}},
                   {.mode = GL_EYE_LINEAR},
                   {.mode = GL_EYE_LINEAR}},
};

static const tgl_light_settings default_light = {
    BLACK, BLACK, BLACK, {0, 0, 1, 0}, {0, 0, -1, 0}, .spot_cutoff = 180, .attenuation = {1, 0, 0},
};

static const tgl_settings defaults = {
    .on = {.dither = true, .multisample = true},
    .current = {{BLACK, WHITE, BLACK, {BLACK, BLACK}, .is_valid = true}, 1, 1},
    .color = {GL_ALWAYS, GL_ONE, GL_ZERO, GL_ONE, GL_ZERO, GL_FUNC_ADD, GL_COPY,
              .index_mask = UINT32_MAX, .mask = {true, true, true, true}},
    .depth = {GL_LESS, 1, true},
    .stencil = {GL_ALWAYS, GL_KEEP, GL_KEEP, GL_KEEP, .test_mask = UINT32_MAX, .mask = UINT32_MAX},
    .viewport.depth_range = {0, 1},
    .transform.matrix_mode = GL_MODELVIEW,
    .lighting = {GL_SMOOTH, GL_SINGLE_COLOR, GL_FRONT_AND_BACK, GL_AMBIENT_AND_DIFFUSE,
                 .ambient = {0.2f, 0.2f, 0.2f, 1}, .color_indexes = {{0, 1, 1}, {0, 1, 1}}},
    .fog.settings = {GL_EXP, GL_FRAGMENT_DEPTH, .density = 1, .end = 1},
    .texture.active = GL_TEXTURE0,
    .point = {1, 0, MOST_STROKE_SIZE, 1, {1, 0, 0}, .sprite_origin = GL_UPPER_LEFT},
    .line = {1, 0xffff, 1},
    .polygon = {GL_BACK, GL_CCW, .modes = {GL_FILL, GL_FILL}},
    .pixel = {.scales = {1, 1, 1, 1, 1}, .zoom = {1, 1}},
    .grid = {{0, 1}, {0, 1, 0, 1}, 1, {1, 1}},
    .hints = {GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE,
              GL_DONT_CARE},
    .sample_coverage.value = 1,
};

static void default_attributes(float4 *attributes)
{
    for (size_t i = 0; i < ATTRIBUTES; i++)
        attributes[i] = DEFAULT_COMPONENTS;
    attributes[NORMAL][2] = attributes[EDGE_FLAG][0] = 1;
    attributes[COLOR] = (float4)WHITE;
    for (size_t side = 0; side < SIDES; side++) {
        attributes[MATERIAL_OF(side, AMBIENT)] = (float4){0.2f, 0.2f, 0.2f, 1};
        attributes[MATERIAL_OF(side, DIFFUSE)] = (float4){0.8f, 0.8f, 0.8f, 1};
    }
}

void tgl_default_settings(tgl_settings *settings, const tsr_surface *surface,
                          bool is_double_buffered)
{
    *settings = defaults;
    default_attributes(settings->attributes);
    for (size_t i = 0; i < LIGHTS; i++)
        settings->lighting.lights[i] = default_light;
    settings->lighting.lights[0].diffuse = settings->lighting.lights[0].specular = (float4)WHITE;
    for (size_t i = 0; i < TEXTURE_UNITS; i++)
        settings->texture.units[i] = default_unit;
    for (size_t i = 0; i < COUNT(settings->polygon_stipple); i++)
        settings->polygon_stipple[i] = UINT32_MAX;
    settings->viewport.rect[2] = settings->scissor[2] = (GLint)surface->width;
    settings->viewport.rect[3] = settings->scissor[3] = (GLint)surface->height;
    settings->color.buffer = settings->pixel.read_buffer = is_double_buffered ? GL_BACK : GL_FRONT;
}

void tgl_default_client_settings(tgl_client_settings *client)
{
    static const GLint sizes[ARRAYS] = {4, 3, 4, 3, 1, 4, 4, 1, 1};
    *client = (tgl_client_settings){.store = {{.alignment = 4}, {.alignment = 4}},
                                    .vertex.active_texture = GL_TEXTURE0};
    for (size_t i = 0; i < ARRAYS; i++)
        client->vertex.arrays[i] = (tgl_array_settings){.size = sizes[i], .type = GL_FLOAT};
}
