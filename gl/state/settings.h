/* The state that glPushAttrib and glPushClientAttrib can save, in their groups. */
#ifndef GL_STATE_SETTINGS_H
#define GL_STATE_SETTINGS_H

#include "../shaders/uniforms.h"

#define CLIP_PLANES TSR_MAX_CLIP_PLANES
#define MOST_VIEWPORT_SIZE 16384
#define MOST_STROKE_SIZE 255
#define MOST_LOD_BIAS 16

/* An evaluator's maps are in the order of their names, from the colour's. */
#define MAPS 9

/* From the one that gives way to all the others. */
enum {
    TARGET_1D,
    TARGET_2D,
    TARGET_3D,
    TARGET_CUBE,
    TARGETS
};

typedef struct tgl_unit_switches {
    bool targets[TARGETS], generates[4];
} tgl_unit_switches;

/* What glEnable switches. */
typedef struct tgl_switches {
    bool alpha_test, blend, dither, index_logic, color_logic;
    bool depth_test, stencil_test, scissor_test;
    bool auto_normal, maps[2][MAPS];
    bool fog, color_sum;
    bool lighting, lights[LIGHTS], color_material;
    bool line_smooth, line_stipple;
    bool point_smooth, point_sprite;
    bool cull_face, polygon_smooth, polygon_stipple, offset_point, offset_line, offset_fill;
    bool normalize, rescale_normal, clip_planes[CLIP_PLANES];
    bool multisample, alpha_to_coverage, alpha_to_one, sample_coverage;
    tgl_unit_switches units[TEXTURE_UNITS];
} tgl_switches;

typedef struct tgl_light_settings {
    float4 ambient, diffuse, specular, position, spot_direction; /* The last two in eye space. */
    float spot_exponent, spot_cutoff, attenuation[3];
} tgl_light_settings;

typedef struct tgl_generation {
    GLenum mode;
    float4 object_plane, eye_plane;
} tgl_generation;

typedef struct tgl_unit {
    GLuint bound[TARGETS];
    GLenum mode;
    float4 color;
    tgl_combiner rgb, alpha;
    float lod_bias;
    tgl_generation generation[4];
} tgl_unit;

typedef struct tgl_raster_position {
    float4 window, color, secondary_color, texcoords[TEXTURE_UNITS];
    float distance;
    bool is_valid;
} tgl_raster_position;

typedef struct tgl_settings {
    tgl_switches on;

    /* The material's are in the lighting group, and the others in the current one. */
    float4 attributes[ATTRIBUTES];

    struct {
        tgl_raster_position raster;
        float index, raster_index;
    } current;

    struct {
        GLenum alpha_test, source, target, source_alpha, target_alpha, equation, logic, buffer;
        float alpha_reference, clear_index;
        float4 constant, clear;
        GLuint index_mask;
        bool mask[4];
    } color;

    struct {
        GLenum test;
        float clear;
        bool mask;
    } depth;

    struct {
        GLenum test, on_fail, on_depth_fail, on_pass;
        GLint reference, clear;
        GLuint test_mask, mask;
    } stencil;

    struct {
        GLint rect[4];
        float depth_range[2];
    } viewport;

    struct {
        GLenum matrix_mode;
        float4 clip_planes[CLIP_PLANES]; /* In eye space. */
    } transform;

    struct {
        GLenum shade_model, color_control, tracked_face, tracked_part;
        bool has_local_viewer, is_two_sided;
        float4 ambient;
        float color_indexes[SIDES][3];
        tgl_light_settings lights[LIGHTS];
    } lighting;

    struct {
        tgl_fog settings;
        float index;
    } fog;

    struct {
        GLenum active;
        tgl_unit units[TEXTURE_UNITS];
    } texture;

    struct {
        float size, least, most, fade_threshold, attenuation[3];
        GLenum sprite_origin;
        bool replaces_texcoords[TEXTURE_UNITS];
    } point;

    struct {
        float width;
        GLint stipple_pattern, stipple_repeat;
    } line;

    struct {
        GLenum culled, front, modes[SIDES];
        float offset_factor, offset_units;
    } polygon;

    struct {
        GLenum read_buffer;
        bool maps_color, maps_stencil;
        GLint index_shift, index_offset;
        float scales[5], biases[5]; /* Red, green, blue, alpha and depth. */
        float zoom[2];
    } pixel;

    struct {
        float domain1[2], domain2[4];
        GLint segments1, segments2[2];
    } grid;

    struct {
        float value;
        bool inverts;
    } sample_coverage;

    uint32_t polygon_stipple[32]; /* Rows from the bottom, with the leftmost pixel highest. */
    GLenum hints[7];
    GLint scissor[4];
    float4 accumulation_clear;
    GLuint list_base;
} tgl_settings;

/* ---- The client's ---- */

typedef struct tgl_pixel_store {
    bool swaps_bytes, is_lsb_first;
    GLint row_length, image_height, skip_pixels, skip_rows, skip_images, alignment;
} tgl_pixel_store;

typedef struct tgl_array_settings {
    bool is_enabled;
    GLint size, stride;
    GLenum type;
    const void *pointer; /* Or an offset, if there is a buffer. */
    GLuint buffer;
} tgl_array_settings;

/* There is an array for each attribute before the material's, and one of colour indexes. */
enum {
    INDEX_ARRAY = MATERIAL,
    ARRAYS
};

typedef struct tgl_client_settings {
    struct {
        tgl_pixel_store pack, unpack;
    } store;

    struct {
        tgl_array_settings arrays[ARRAYS];
        GLenum active_texture;
        GLuint array_buffer, element_buffer;
    } vertex;
} tgl_client_settings;

extern const tgl_sampling tgl_default_sampling;

/* As the specification has them in a new context. */
void tgl_default_settings(tgl_settings *settings, const tsr_surface *surface,
                          bool is_double_buffered);
void tgl_default_client_settings(tgl_client_settings *client);

#endif
