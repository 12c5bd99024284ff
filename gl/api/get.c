/* glGet, and the other questions about a whole context. */
#include "answer.h"
#include "arrays.h"
#include "switches.h"

/* ---- What is simply kept in the context ---- */

typedef struct field {
    GLenum name, type;
    uint32_t offset, size;
    bool is_color;
} field;

#define ANY_FIELD(name, member, is_color)                                       \
    {                                                                           \
        name, TYPE_OF(tgl_no_context.member), offsetof(tsr_gl_context, member), \
            sizeof tgl_no_context.member, is_color                              \
    }
#define FIELD(name, member) ANY_FIELD(name, member, false)
#define COLOR_FIELD(name, member) ANY_FIELD(name, member, true)

static const field fields[] = {
    COLOR_FIELD(GL_CURRENT_COLOR, state.attributes[COLOR]),
    COLOR_FIELD(GL_CURRENT_SECONDARY_COLOR, state.attributes[SECONDARY_COLOR]),
    FIELD(GL_CURRENT_INDEX, state.current.index),
    FIELD(GL_CURRENT_RASTER_POSITION, state.current.raster.window),
    COLOR_FIELD(GL_CURRENT_RASTER_COLOR, state.current.raster.color),
    FIELD(GL_CURRENT_RASTER_DISTANCE, state.current.raster.distance),
    FIELD(GL_CURRENT_RASTER_INDEX, state.current.raster_index),
    FIELD(GL_CURRENT_RASTER_POSITION_VALID, state.current.raster.is_valid),

    FIELD(GL_MATRIX_MODE, state.transform.matrix_mode),
    FIELD(GL_VIEWPORT, state.viewport.rect),
    COLOR_FIELD(GL_DEPTH_RANGE, state.viewport.depth_range),

    FIELD(GL_SHADE_MODEL, state.lighting.shade_model),
    FIELD(GL_COLOR_MATERIAL_FACE, state.lighting.tracked_face),
    FIELD(GL_COLOR_MATERIAL_PARAMETER, state.lighting.tracked_part),
    COLOR_FIELD(GL_LIGHT_MODEL_AMBIENT, state.lighting.ambient),
    FIELD(GL_LIGHT_MODEL_COLOR_CONTROL, state.lighting.color_control),
    FIELD(GL_LIGHT_MODEL_LOCAL_VIEWER, state.lighting.has_local_viewer),
    FIELD(GL_LIGHT_MODEL_TWO_SIDE, state.lighting.is_two_sided),

    COLOR_FIELD(GL_FOG_COLOR, state.fog.settings.color),
    FIELD(GL_FOG_COORD_SRC, state.fog.settings.source),
    FIELD(GL_FOG_DENSITY, state.fog.settings.density),
    FIELD(GL_FOG_END, state.fog.settings.end),
    FIELD(GL_FOG_INDEX, state.fog.index),
    FIELD(GL_FOG_MODE, state.fog.settings.mode),
    FIELD(GL_FOG_START, state.fog.settings.start),

    FIELD(GL_POINT_SIZE, state.point.size),
    FIELD(GL_POINT_SIZE_MIN, state.point.least),
    FIELD(GL_POINT_SIZE_MAX, state.point.most),
    FIELD(GL_POINT_FADE_THRESHOLD_SIZE, state.point.fade_threshold),
    FIELD(GL_POINT_DISTANCE_ATTENUATION, state.point.attenuation),
    FIELD(GL_POINT_SPRITE_COORD_ORIGIN, state.point.sprite_origin),
    FIELD(GL_LINE_WIDTH, state.line.width),
    FIELD(GL_LINE_STIPPLE_PATTERN, state.line.stipple_pattern),
    FIELD(GL_LINE_STIPPLE_REPEAT, state.line.stipple_repeat),
    FIELD(GL_CULL_FACE_MODE, state.polygon.culled),
    FIELD(GL_FRONT_FACE, state.polygon.front),
    FIELD(GL_POLYGON_MODE, state.polygon.modes),
    FIELD(GL_POLYGON_OFFSET_FACTOR, state.polygon.offset_factor),
    FIELD(GL_POLYGON_OFFSET_UNITS, state.polygon.offset_units),
    FIELD(GL_SAMPLE_COVERAGE_VALUE, state.sample_coverage.value),
    FIELD(GL_SAMPLE_COVERAGE_INVERT, state.sample_coverage.inverts),

    FIELD(GL_SCISSOR_BOX, state.scissor),
    FIELD(GL_ALPHA_TEST_FUNC, state.color.alpha_test),
    COLOR_FIELD(GL_ALPHA_TEST_REF, state.color.alpha_reference),
    FIELD(GL_STENCIL_FUNC, state.stencil.test),
    FIELD(GL_STENCIL_REF, state.stencil.reference),
    FIELD(GL_STENCIL_VALUE_MASK, state.stencil.test_mask),
    FIELD(GL_STENCIL_FAIL, state.stencil.on_fail),
    FIELD(GL_STENCIL_PASS_DEPTH_FAIL, state.stencil.on_depth_fail),
    FIELD(GL_STENCIL_PASS_DEPTH_PASS, state.stencil.on_pass),
    FIELD(GL_DEPTH_FUNC, state.depth.test),
    FIELD(GL_BLEND_SRC, state.color.source),
    FIELD(GL_BLEND_DST, state.color.target),
    FIELD(GL_BLEND_SRC_RGB, state.color.source),
    FIELD(GL_BLEND_DST_RGB, state.color.target),
    FIELD(GL_BLEND_SRC_ALPHA, state.color.source_alpha),
    FIELD(GL_BLEND_DST_ALPHA, state.color.target_alpha),
    FIELD(GL_BLEND_EQUATION, state.color.equation),
    COLOR_FIELD(GL_BLEND_COLOR, state.color.constant),
    FIELD(GL_LOGIC_OP_MODE, state.color.logic),

    FIELD(GL_DRAW_BUFFER, state.color.buffer),
    FIELD(GL_READ_BUFFER, state.pixel.read_buffer),
    FIELD(GL_DOUBLEBUFFER, setup.is_double_buffered),
    FIELD(GL_COLOR_WRITEMASK, state.color.mask),
    FIELD(GL_INDEX_WRITEMASK, state.color.index_mask),
    FIELD(GL_DEPTH_WRITEMASK, state.depth.mask),
    FIELD(GL_STENCIL_WRITEMASK, state.stencil.mask),
    COLOR_FIELD(GL_COLOR_CLEAR_VALUE, state.color.clear),
    FIELD(GL_INDEX_CLEAR_VALUE, state.color.clear_index),
    COLOR_FIELD(GL_DEPTH_CLEAR_VALUE, state.depth.clear),
    FIELD(GL_STENCIL_CLEAR_VALUE, state.stencil.clear),
    COLOR_FIELD(GL_ACCUM_CLEAR_VALUE, state.accumulation_clear),

    FIELD(GL_MAP_COLOR, state.pixel.maps_color),
    FIELD(GL_MAP_STENCIL, state.pixel.maps_stencil),
    FIELD(GL_INDEX_SHIFT, state.pixel.index_shift),
    FIELD(GL_INDEX_OFFSET, state.pixel.index_offset),
    FIELD(GL_RED_SCALE, state.pixel.scales[0]),
    FIELD(GL_RED_BIAS, state.pixel.biases[0]),
    FIELD(GL_GREEN_SCALE, state.pixel.scales[1]),
    FIELD(GL_GREEN_BIAS, state.pixel.biases[1]),
    FIELD(GL_BLUE_SCALE, state.pixel.scales[2]),
    FIELD(GL_BLUE_BIAS, state.pixel.biases[2]),
    FIELD(GL_ALPHA_SCALE, state.pixel.scales[3]),
    FIELD(GL_ALPHA_BIAS, state.pixel.biases[3]),
    FIELD(GL_DEPTH_SCALE, state.pixel.scales[4]),
    FIELD(GL_DEPTH_BIAS, state.pixel.biases[4]),
    FIELD(GL_ZOOM_X, state.pixel.zoom[0]),
    FIELD(GL_ZOOM_Y, state.pixel.zoom[1]),

    FIELD(GL_PACK_SWAP_BYTES, client.store.pack.swaps_bytes),
    FIELD(GL_PACK_LSB_FIRST, client.store.pack.is_lsb_first),
    FIELD(GL_PACK_ROW_LENGTH, client.store.pack.row_length),
    FIELD(GL_PACK_IMAGE_HEIGHT, client.store.pack.image_height),
    FIELD(GL_PACK_SKIP_PIXELS, client.store.pack.skip_pixels),
    FIELD(GL_PACK_SKIP_ROWS, client.store.pack.skip_rows),
    FIELD(GL_PACK_SKIP_IMAGES, client.store.pack.skip_images),
    FIELD(GL_PACK_ALIGNMENT, client.store.pack.alignment),
    FIELD(GL_UNPACK_SWAP_BYTES, client.store.unpack.swaps_bytes),
    FIELD(GL_UNPACK_LSB_FIRST, client.store.unpack.is_lsb_first),
    FIELD(GL_UNPACK_ROW_LENGTH, client.store.unpack.row_length),
    FIELD(GL_UNPACK_IMAGE_HEIGHT, client.store.unpack.image_height),
    FIELD(GL_UNPACK_SKIP_PIXELS, client.store.unpack.skip_pixels),
    FIELD(GL_UNPACK_SKIP_ROWS, client.store.unpack.skip_rows),
    FIELD(GL_UNPACK_SKIP_IMAGES, client.store.unpack.skip_images),
    FIELD(GL_UNPACK_ALIGNMENT, client.store.unpack.alignment),

    FIELD(GL_MAP1_GRID_DOMAIN, state.grid.domain1),
    FIELD(GL_MAP2_GRID_DOMAIN, state.grid.domain2),
    FIELD(GL_MAP1_GRID_SEGMENTS, state.grid.segments1),
    FIELD(GL_MAP2_GRID_SEGMENTS, state.grid.segments2),

    FIELD(GL_PERSPECTIVE_CORRECTION_HINT, state.hints[0]),
    FIELD(GL_POINT_SMOOTH_HINT, state.hints[1]),
    FIELD(GL_LINE_SMOOTH_HINT, state.hints[2]),
    FIELD(GL_POLYGON_SMOOTH_HINT, state.hints[3]),
    FIELD(GL_FOG_HINT, state.hints[4]),
    FIELD(GL_TEXTURE_COMPRESSION_HINT, state.hints[5]),
    FIELD(GL_GENERATE_MIPMAP_HINT, state.hints[6]),

    FIELD(GL_ACTIVE_TEXTURE, state.texture.active),
    FIELD(GL_CLIENT_ACTIVE_TEXTURE, client.vertex.active_texture),
    FIELD(GL_ARRAY_BUFFER_BINDING, client.vertex.array_buffer),
    FIELD(GL_ELEMENT_ARRAY_BUFFER_BINDING, client.vertex.element_buffer),
    FIELD(GL_ARRAY_ELEMENT_LOCK_FIRST_EXT, locked_arrays[0]),
    FIELD(GL_ARRAY_ELEMENT_LOCK_COUNT_EXT, locked_arrays[1]),
    FIELD(GL_ATTRIB_STACK_DEPTH, saved_count),
    FIELD(GL_CLIENT_ATTRIB_STACK_DEPTH, saved_client_count),
    FIELD(GL_LIST_BASE, state.list_base),
    FIELD(GL_LIST_INDEX, list_name),
    FIELD(GL_LIST_MODE, list_mode),
    FIELD(GL_RENDER_MODE, render_mode),
    FIELD(GL_NAME_STACK_DEPTH, selection.name_count),
    FIELD(GL_SELECTION_BUFFER_SIZE, selection.output.size),
    FIELD(GL_FEEDBACK_BUFFER_SIZE, feedback.size),
    FIELD(GL_FEEDBACK_BUFFER_TYPE, feedback_type),
};

/* ---- Arrays ---- */

enum {
    ARRAY,
    SIZE,
    TYPE,
    STRIDE,
    BUFFER,
    POINTER,
    ARRAY_PARTS
};

static const GLenum array_names[][ARRAY_PARTS] = {
    {GL_VERTEX_ARRAY, GL_VERTEX_ARRAY_SIZE, GL_VERTEX_ARRAY_TYPE, GL_VERTEX_ARRAY_STRIDE,
     GL_VERTEX_ARRAY_BUFFER_BINDING, GL_VERTEX_ARRAY_POINTER},
    {GL_NORMAL_ARRAY, GL_NONE, GL_NORMAL_ARRAY_TYPE, GL_NORMAL_ARRAY_STRIDE,
     GL_NORMAL_ARRAY_BUFFER_BINDING, GL_NORMAL_ARRAY_POINTER},
    {GL_COLOR_ARRAY, GL_COLOR_ARRAY_SIZE, GL_COLOR_ARRAY_TYPE, GL_COLOR_ARRAY_STRIDE,
     GL_COLOR_ARRAY_BUFFER_BINDING, GL_COLOR_ARRAY_POINTER},
    {GL_SECONDARY_COLOR_ARRAY, GL_SECONDARY_COLOR_ARRAY_SIZE, GL_SECONDARY_COLOR_ARRAY_TYPE,
     GL_SECONDARY_COLOR_ARRAY_STRIDE, GL_SECONDARY_COLOR_ARRAY_BUFFER_BINDING,
     GL_SECONDARY_COLOR_ARRAY_POINTER},
    {GL_INDEX_ARRAY, GL_NONE, GL_INDEX_ARRAY_TYPE, GL_INDEX_ARRAY_STRIDE,
     GL_INDEX_ARRAY_BUFFER_BINDING, GL_INDEX_ARRAY_POINTER},
    {GL_FOG_COORD_ARRAY, GL_NONE, GL_FOG_COORD_ARRAY_TYPE, GL_FOG_COORD_ARRAY_STRIDE,
     GL_FOG_COORD_ARRAY_BUFFER_BINDING, GL_FOG_COORD_ARRAY_POINTER},
    {GL_TEXTURE_COORD_ARRAY, GL_TEXTURE_COORD_ARRAY_SIZE, GL_TEXTURE_COORD_ARRAY_TYPE,
     GL_TEXTURE_COORD_ARRAY_STRIDE, GL_TEXTURE_COORD_ARRAY_BUFFER_BINDING,
     GL_TEXTURE_COORD_ARRAY_POINTER},
    {GL_EDGE_FLAG_ARRAY, GL_NONE, GL_NONE, GL_EDGE_FLAG_ARRAY_STRIDE,
     GL_EDGE_FLAG_ARRAY_BUFFER_BINDING, GL_EDGE_FLAG_ARRAY_POINTER},
};

/* NULL: the name is not about an array. */
static const tgl_array_settings *array_asked_about(GLenum name, int *part)
{
    for (size_t i = 0; name != GL_NONE && i < COUNT(array_names); i++) {
        *part = place_in(name, array_names[i], ARRAY_PARTS);
        if (*part > ARRAY)
            return tgl_array_named(array_names[i][ARRAY]);
    }
    return NULL;
}

/* ---- The rest ---- */

static answer matrix_answer(size_t stack, bool transposes)
{
    answer made = {.count = 16};
    for (size_t i = 0; i < 16; i++)
        made.values[i] = matrix_of(stack)->m[transposes ? i % 4 * 4 + i / 4 : i];
    return made;
}

static answer single_number(GLenum name)
{
    const tsr_gl_setup *setup = &gl->setup;
    const GLuint *bound = gl->state.texture.units[active_unit()].bound;
    const named_number numbers[] = {
        {GL_CURRENT_FOG_COORD, gl->state.attributes[FOG_COORD][0]},
        {GL_EDGE_FLAG, gl->state.attributes[EDGE_FLAG][0] != 0},
        {GL_MODELVIEW_STACK_DEPTH, gl->stacks[MODELVIEW].top + 1},
        {GL_PROJECTION_STACK_DEPTH, gl->stacks[PROJECTION].top + 1},
        {GL_TEXTURE_STACK_DEPTH, gl->stacks[TEXTURE_MATRIX + active_unit()].top + 1},
        {GL_TEXTURE_BINDING_1D, bound[TARGET_1D]},
        {GL_TEXTURE_BINDING_2D, bound[TARGET_2D]},
        {GL_TEXTURE_BINDING_3D, bound[TARGET_3D]},
        {GL_TEXTURE_BINDING_CUBE_MAP, bound[TARGET_CUBE]},
        {GL_MAX_LIGHTS, LIGHTS},
        {GL_MAX_CLIP_PLANES, CLIP_PLANES},
        {GL_MAX_MODELVIEW_STACK_DEPTH, STACK_DEPTH},
        {GL_MAX_PROJECTION_STACK_DEPTH, STACK_DEPTH},
        {GL_MAX_TEXTURE_STACK_DEPTH, STACK_DEPTH},
        {GL_MAX_ATTRIB_STACK_DEPTH, STACK_DEPTH},
        {GL_MAX_CLIENT_ATTRIB_STACK_DEPTH, STACK_DEPTH},
        {GL_MAX_NAME_STACK_DEPTH, NAME_STACK_DEPTH},
        {GL_MAX_LIST_NESTING, MOST_LIST_DEPTH},
        {GL_MAX_EVAL_ORDER, MOST_MAP_ORDER},
        {GL_MAX_PIXEL_MAP_TABLE, PIXEL_MAP_SIZE},
        {GL_MAX_TEXTURE_SIZE, MOST_TEXTURE_SIZE},
        {GL_MAX_CUBE_MAP_TEXTURE_SIZE, MOST_TEXTURE_SIZE},
        {GL_MAX_3D_TEXTURE_SIZE, MOST_VOLUME_SIZE},
        {GL_MAX_TEXTURE_UNITS, TEXTURE_UNITS},
        {GL_MAX_TEXTURE_LOD_BIAS, MOST_LOD_BIAS},
        {GL_MAX_ELEMENTS_VERTICES, INT32_MAX},
        {GL_MAX_ELEMENTS_INDICES, INT32_MAX},
        {GL_POINT_SIZE_GRANULARITY, 0.125},
        {GL_LINE_WIDTH_GRANULARITY, 0.125},
        {GL_SUBPIXEL_BITS, 8},
        {GL_RGBA_MODE, GL_TRUE},
        {GL_INDEX_MODE, GL_FALSE},
        {GL_STEREO, GL_FALSE},
        {GL_AUX_BUFFERS, 0},
        {GL_SAMPLE_BUFFERS, 0},
        {GL_SAMPLES, 0},
        {GL_NUM_COMPRESSED_TEXTURE_FORMATS, 0},
        {GL_INDEX_BITS, 0},
        {GL_RED_BITS, 8},
        {GL_GREEN_BITS, 8},
        {GL_BLUE_BITS, 8},
        {GL_ALPHA_BITS, 8 * setup->has_alpha},
        {GL_DEPTH_BITS, 24 * setup->has_depth},
        {GL_STENCIL_BITS, 8 * setup->has_stencil},
        {GL_ACCUM_RED_BITS, 16 * setup->has_accumulation},
        {GL_ACCUM_GREEN_BITS, 16 * setup->has_accumulation},
        {GL_ACCUM_BLUE_BITS, 16 * setup->has_accumulation},
        {GL_ACCUM_ALPHA_BITS, 16 * setup->has_accumulation},
    };
    return answer_among(name, numbers, COUNT(numbers));
}

static answer find_answer(GLenum name)
{
    for (const field *own = fields; own < fields + COUNT(fields); own++) {
        if (own->name == name)
            return answer_from(own->type, (const char *)gl + own->offset, own->size, own->is_color);
    }
    const int matrix =
        PLACE_AMONG(name, GL_MODELVIEW_MATRIX, GL_TRANSPOSE_MODELVIEW_MATRIX, GL_PROJECTION_MATRIX,
                    GL_TRANSPOSE_PROJECTION_MATRIX, GL_TEXTURE_MATRIX, GL_TRANSPOSE_TEXTURE_MATRIX);
    if (matrix >= 0)
        return matrix_answer(
            (size_t)matrix / 2 + (matrix / 2 == TEXTURE_MATRIX ? active_unit() : 0), matrix % 2);
    int part;
    const tgl_array_settings *array = array_asked_about(name, &part);
    if (array && part != POINTER)
        return number(
            (double[]){[SIZE] = array->size, array->type, array->stride, array->buffer}[part]);
    if (tgl_switch_named(name))
        return number(*tgl_switch_named(name));
    if (name - GL_PIXEL_MAP_I_TO_I_SIZE < PIXEL_MAPS)
        return number(gl->pixel_maps[name - GL_PIXEL_MAP_I_TO_I_SIZE].size);

    switch (name) {
    case GL_CURRENT_NORMAL:
        return answer_from(GL_FLOAT, &gl->state.attributes[NORMAL], sizeof(float[3]), true);
    case GL_CURRENT_TEXTURE_COORDS:
        return VALUES(gl->state.attributes[TEXCOORD + active_unit()]);
    case GL_CURRENT_RASTER_TEXTURE_COORDS:
        return VALUES(gl->state.current.raster.texcoords[active_unit()]);
    case GL_MAX_VIEWPORT_DIMS:
        return (answer){2, false, {MOST_VIEWPORT_SIZE, MOST_VIEWPORT_SIZE}};
    case GL_POINT_SIZE_RANGE:
    case GL_LINE_WIDTH_RANGE:
    case GL_ALIASED_POINT_SIZE_RANGE:
    case GL_ALIASED_LINE_WIDTH_RANGE:
        return (answer){2, false, {1, MOST_STROKE_SIZE}};
    case GL_COMPRESSED_TEXTURE_FORMATS:
        return (answer){0};
    default:
        return single_number(name);
    }
}

void glGetBooleanv(GLenum pname, GLboolean *params)
{
    give_answer(find_answer(pname), GL_UNSIGNED_BYTE, params);
}

void glGetIntegerv(GLenum pname, GLint *params)
{
    give_answer(find_answer(pname), GL_INT, params);
}

void glGetFloatv(GLenum pname, GLfloat *params)
{
    give_answer(find_answer(pname), GL_FLOAT, params);
}

void glGetDoublev(GLenum pname, GLdouble *params)
{
    give_answer(find_answer(pname), GL_DOUBLE, params);
}

void glGetPointerv(GLenum pname, GLvoid **params)
{
    int part;
    const tgl_array_settings *array = array_asked_about(pname, &part);
    if (array && part == POINTER)
        *params = (void *)array->pointer;
    else if (valid_enum(pname == GL_FEEDBACK_BUFFER_POINTER ||
                        pname == GL_SELECTION_BUFFER_POINTER))
        *params =
            pname == GL_FEEDBACK_BUFFER_POINTER ? gl->feedback.buffer : gl->selection.output.buffer;
}

GLenum glGetError(void)
{
    const GLenum error = gl->error;
    if (!is_ready())
        return GL_NO_ERROR;
    gl->error = GL_NO_ERROR;
    return error;
}

static const char extensions[] = "GL_ARB_depth_texture "
                                 "GL_ARB_multitexture "
                                 "GL_ARB_occlusion_query "
                                 "GL_ARB_point_parameters "
                                 "GL_ARB_point_sprite "
                                 "GL_ARB_shadow "
                                 "GL_ARB_texture_border_clamp "
                                 "GL_ARB_texture_cube_map "
                                 "GL_ARB_texture_env_add "
                                 "GL_ARB_texture_env_combine "
                                 "GL_ARB_texture_env_crossbar "
                                 "GL_ARB_texture_env_dot3 "
                                 "GL_ARB_texture_mirrored_repeat "
                                 "GL_ARB_texture_non_power_of_two "
                                 "GL_ARB_transpose_matrix "
                                 "GL_ARB_vertex_buffer_object "
                                 "GL_ARB_window_pos "
                                 "GL_EXT_abgr "
                                 "GL_EXT_bgra "
                                 "GL_EXT_blend_color "
                                 "GL_EXT_blend_func_separate "
                                 "GL_EXT_blend_minmax "
                                 "GL_EXT_blend_subtract "
                                 "GL_EXT_compiled_vertex_array "
                                 "GL_EXT_copy_texture "
                                 "GL_EXT_draw_range_elements "
                                 "GL_EXT_fog_coord "
                                 "GL_EXT_multi_draw_arrays "
                                 "GL_EXT_packed_pixels "
                                 "GL_EXT_point_parameters "
                                 "GL_EXT_rescale_normal "
                                 "GL_EXT_secondary_color "
                                 "GL_EXT_separate_specular_color "
                                 "GL_EXT_shadow_funcs "
                                 "GL_EXT_stencil_wrap "
                                 "GL_EXT_subtexture "
                                 "GL_EXT_texture "
                                 "GL_EXT_texture3D "
                                 "GL_EXT_texture_edge_clamp "
                                 "GL_EXT_texture_env_add "
                                 "GL_EXT_texture_env_combine "
                                 "GL_EXT_texture_lod_bias "
                                 "GL_EXT_texture_object "
                                 "GL_SGIS_generate_mipmap "
                                 "GL_SGIS_texture_edge_clamp "
                                 "GL_SGIS_texture_lod";

const GLubyte *glGetString(GLenum name)
{
    static const char *const strings[] = {"Tessera", "Tessera", "1.5 Tessera", extensions};
    return is_ready() && valid_enum(name - GL_VENDOR < COUNT(strings))
               ? (const GLubyte *)strings[name - GL_VENDOR]
               : NULL;
}
