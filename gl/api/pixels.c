/* Drawing, reading and copying pixels, and the settings for that. */
#include "../pixels/draw.h"
#include "../pixels/read.h"
#include "../primitives/report.h"
#include "api.h"

/* ---- Settings ---- */

void glPixelStorei(GLenum pname, GLint param)
{
    const int place = PLACE_AMONG(
        pname, GL_UNPACK_SWAP_BYTES, GL_UNPACK_LSB_FIRST, GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH,
        GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_IMAGES,
        GL_PACK_SWAP_BYTES, GL_PACK_LSB_FIRST, GL_PACK_ALIGNMENT, GL_PACK_ROW_LENGTH,
        GL_PACK_IMAGE_HEIGHT, GL_PACK_SKIP_PIXELS, GL_PACK_SKIP_ROWS, GL_PACK_SKIP_IMAGES);
    if (!is_ready() || !valid_enum(place >= 0))
        return;
    tgl_pixel_store *store = place < 8 ? &gl->client.store.unpack : &gl->client.store.pack;
    bool *const flags[] = {&store->swaps_bytes, &store->is_lsb_first};
    GLint *const numbers[] = {&store->alignment,   &store->row_length, &store->image_height,
                              &store->skip_pixels, &store->skip_rows,  &store->skip_images};
    const size_t field = (size_t)place % 8;
    if (field < COUNT(flags))
        *flags[field] = param;
    else if (valid_value(field == COUNT(flags) ? IS_AMONG((GLenum)param, 1, 2, 4, 8) : param >= 0))
        *numbers[field - COUNT(flags)] = param;
}

void glPixelStoref(GLenum pname, GLfloat param)
{
    glPixelStorei(pname, round_to_int(param));
}

void glPixelTransferf(GLenum pname, GLfloat param)
{
    const int scale = PLACE_AMONG(pname, GL_RED_SCALE, GL_GREEN_SCALE, GL_BLUE_SCALE,
                                  GL_ALPHA_SCALE, GL_DEPTH_SCALE);
    const int bias =
        PLACE_AMONG(pname, GL_RED_BIAS, GL_GREEN_BIAS, GL_BLUE_BIAS, GL_ALPHA_BIAS, GL_DEPTH_BIAS);
    if (RECORDED(glPixelTransferf, pname, param) || !is_ready())
        return;
    if (scale >= 0)
        gl->state.pixel.scales[scale] = param;
    else if (bias >= 0)
        gl->state.pixel.biases[bias] = param;
    else if (pname == GL_MAP_COLOR || pname == GL_MAP_STENCIL)
        *(pname == GL_MAP_COLOR ? &gl->state.pixel.maps_color : &gl->state.pixel.maps_stencil) =
            param != 0;
    else if (valid_enum(pname == GL_INDEX_SHIFT || pname == GL_INDEX_OFFSET))
        *(pname == GL_INDEX_SHIFT ? &gl->state.pixel.index_shift : &gl->state.pixel.index_offset) =
            round_to_int(param);
}

void glPixelTransferi(GLenum pname, GLint param)
{
    glPixelTransferf(pname, (GLfloat)param);
}

void glPixelZoom(GLfloat xfactor, GLfloat yfactor)
{
    if (!RECORDED(glPixelZoom, xfactor, yfactor) && is_ready())
        copy_bytes(gl->state.pixel.zoom, (float[]){xfactor, yfactor}, sizeof(float[2]));
}

/* ---- Maps ---- */

static bool gives_colors(GLenum map)
{
    return map > GL_PIXEL_MAP_S_TO_S;
}

static bool is_map_size(GLenum map, GLsizei size)
{
    return size >= 1 && size <= PIXEL_MAP_SIZE &&
           (map >= GL_PIXEL_MAP_R_TO_R || !(size & (size - 1)));
}

static void set_map(GLenum name, GLsizei size, GLenum type, const void *values)
{
    if (RECORDED_WITH(values, is_map_size(name, size) ? (size_t)size * size_of_type(type) : 0,
                      set_map, name, size, type) ||
        !is_ready() || !valid_enum(name - GL_PIXEL_MAP_I_TO_I < PIXEL_MAPS) ||
        !valid_value(is_map_size(name, size)))
        return;
    tgl_pixel_map *map = &gl->pixel_maps[name - GL_PIXEL_MAP_I_TO_I];
    map->size = size;
    for (size_t i = 0; i < (size_t)size; i++) {
        const double value = load_number(type, values, i);
        map->values[i] =
            gives_colors(name) ? clamp((float)(value / unit_of_type(type)), 0, 1) : (float)value;
    }
}

static void get_map(GLenum name, GLenum type, void *values)
{
    if (!is_ready() || !valid_enum(name - GL_PIXEL_MAP_I_TO_I < PIXEL_MAPS))
        return;
    const tgl_pixel_map *map = &gl->pixel_maps[name - GL_PIXEL_MAP_I_TO_I];
    const double unit = unit_of_type(type);
    for (size_t i = 0; i < (size_t)map->size; i++) {
        const double value = map->values[i] * (gives_colors(name) ? unit : 1);
        store_number(type, values, i,
                     type == GL_FLOAT ? value
                     : value > 0      ? MIN(value + 0.5, unit)
                                      : 0);
    }
}

void glPixelMapfv(GLenum map, GLsizei mapsize, const GLfloat *values)
{
    set_map(map, mapsize, GL_FLOAT, values);
}

void glGetPixelMapfv(GLenum map, GLfloat *values)
{
    get_map(map, GL_FLOAT, values);
}

void glPixelMapuiv(GLenum map, GLsizei mapsize, const GLuint *values)
{
    set_map(map, mapsize, GL_UNSIGNED_INT, values);
}

void glGetPixelMapuiv(GLenum map, GLuint *values)
{
    get_map(map, GL_UNSIGNED_INT, values);
}

void glPixelMapusv(GLenum map, GLsizei mapsize, const GLushort *values)
{
    set_map(map, mapsize, GL_UNSIGNED_SHORT, values);
}

void glGetPixelMapusv(GLenum map, GLushort *values)
{
    get_map(map, GL_UNSIGNED_SHORT, values);
}

/* ---- Rectangles ---- */

static bool is_rectangle(GLsizei width, GLsizei height, GLenum format, GLenum type)
{
    const GLenum error = tgl_format_error(format, type);
    return valid_value(width >= 0 && height >= 0) && check(!error, error) &&
           valid_operation(tgl_has_buffer(kind_of(format)));
}

/* Whether anything is to be drawn at the raster position. In feedback it is reported instead. */
static bool draws_at_raster(GLenum token)
{
    if (!acting() || !gl->state.current.raster.is_valid)
        return false;
    tgl_report_raster_position(token);
    return gl->render_mode == GL_RENDER;
}

void glDrawPixels(GLsizei width, GLsizei height, GLenum format, GLenum type, const GLvoid *pixels)
{
    const GLint sizes[3] = {width, height, 1};
    if (RECORDED_WITH_IMAGE(2, sizes, format, type, pixels, glDrawPixels, width, height, format,
                            type) ||
        !is_rectangle(width, height, format, type) || !draws_at_raster(GL_DRAW_PIXEL_TOKEN))
        return;
    const tgl_image image = tgl_given_image(2, sizes, format, type, pixels);
    tgl_draw_image(&image);
}

void glReadPixels(GLint x, GLint y, GLsizei width, GLsizei height, GLenum format, GLenum type,
                  GLvoid *pixels)
{
    if (!acting() || !is_rectangle(width, height, format, type) ||
        !valid_operation(format != GL_COLOR_INDEX) || !pixels)
        return;
    const tgl_image image = tgl_lay_out_image(&gl->client.store.pack, 2,
                                              (GLint[]){width, height, 1}, format, type, pixels);
    tgl_read_into(&image, x, y);
}

void glCopyPixels(GLint x, GLint y, GLsizei width, GLsizei height, GLenum type)
{
    if (RECORDED(glCopyPixels, x, y, width, height, type) ||
        !valid_value(width >= 0 && height >= 0) ||
        !valid_enum(IS_AMONG(type, GL_COLOR, GL_DEPTH, GL_STENCIL)) ||
        !valid_operation(tgl_has_buffer(type)) || !draws_at_raster(GL_COPY_PIXEL_TOKEN))
        return;

    /* What lies outside the window has no value, so it is left out. */
    const tsr_rect area =
        tsr_rect_intersect(tgl_surface_rect((GLint[]){x, y, width, height}), whole_surface());
    const GLint rect[4] = {area.x, (GLint)gl->surface.height - area.y - area.height, area.width,
                           area.height};
    uint32_t *words = tgl_read_words(type, rect);
    const tgl_image image = tgl_image_of_words(type, area.width, area.height, words);
    float4 *position = &gl->state.current.raster.window;
    const float4 saved = *position;
    const float *zoom = gl->state.pixel.zoom;
    *position +=
        (float4){((float)rect[0] - (float)x) * zoom[0], ((float)rect[1] - (float)y) * zoom[1]};
    tgl_draw_image(&image);
    *position = saved;
    tgl_release(words);
}

void glBitmap(GLsizei width, GLsizei height, GLfloat xorig, GLfloat yorig, GLfloat xmove,
              GLfloat ymove, const GLubyte *bitmap)
{
    const GLint sizes[3] = {width, height, 1};
    if (RECORDED_WITH_IMAGE(2, sizes, GL_COLOR_INDEX, GL_BITMAP, bitmap, glBitmap, width, height,
                            xorig, yorig, xmove, ymove) ||
        !valid_value(width >= 0 && height >= 0) || !is_ready())
        return;
    tgl_raster_position *raster = &gl->state.current.raster;
    if (draws_at_raster(GL_BITMAP_TOKEN)) {
        /* A position that was meant to be whole may have come out just below. */
        const float4 corner = raster->window - (float4){xorig, yorig} + 0.001f;
        const tgl_image image = tgl_given_image(2, sizes, GL_COLOR_INDEX, GL_BITMAP, bitmap);
        tgl_draw_bitmap(&image, tsr_floor(corner[0]), tsr_floor(corner[1]));
    }
    if (raster->is_valid)
        raster->window += (float4){xmove, ymove};
}
