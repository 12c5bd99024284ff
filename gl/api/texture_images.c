/* Giving textures their images. Each function for one or two dimensions is a case of three. */
#include "../batch/sampler.h"
#include "../pixels/levels.h"
#include "../pixels/read.h"
#include "answer.h"

/* One level of one face of a bound texture, or of a proxy. */
typedef struct place {
    tgl_texture *texture; /* NULL: a proxy. */
    tgl_level **level;    /* NULL: the names were invalid. */
    uint32_t target, face;
    GLint number;
} place;

static int proxy_named(GLenum name)
{
    return PLACE_AMONG(name, GL_PROXY_TEXTURE_1D, GL_PROXY_TEXTURE_2D, GL_PROXY_TEXTURE_3D,
                       GL_PROXY_TEXTURE_CUBE_MAP);
}

static uint32_t dimensions_of(uint32_t target)
{
    return target == TARGET_CUBE ? 2 : target + 1;
}

static GLint largest_size(uint32_t target)
{
    return target == TARGET_3D ? MOST_VOLUME_SIZE : MOST_TEXTURE_SIZE;
}

/* `dimensions` 0: any. */
static place find_place(uint32_t dimensions, GLenum name, GLint number, bool allows_proxy)
{
    const uint32_t face = name - GL_TEXTURE_CUBE_MAP_POSITIVE_X;
    const int proxy = allows_proxy ? proxy_named(name) : -1;
    const int target = face < CUBE_FACES             ? TARGET_CUBE
                       : name == GL_TEXTURE_CUBE_MAP ? -1
                                                     : MAX(target_named(name), proxy);
    place found = {
        .target = (uint32_t)target, .face = face < CUBE_FACES ? face : 0, .number = number};
    if (!is_ready() ||
        !valid_enum(target >= 0 && (!dimensions || dimensions == dimensions_of(found.target))) ||
        !valid_value(number >= 0 && number < TEXTURE_LEVELS &&
                     largest_size(found.target) >> number))
        return found;
    found.texture = proxy < 0 ? bound_texture(active_unit(), found.target) : NULL;
    found.level =
        proxy < 0 ? &found.texture->levels[found.face][number] : &gl->proxies[target][number];
    return found;
}

static bool suits(GLenum base_format, GLenum format, GLenum type)
{
    const GLenum error = tgl_format_error(format, type);
    return check(!error, error) && valid_enum(format != GL_STENCIL_INDEX) &&
           valid_operation((base_format == GL_DEPTH_COMPONENT) == (format == GL_DEPTH_COMPONENT));
}

static void after_change(place at)
{
    if (at.texture->sampling.generates_levels && at.number == at.texture->sampling.base_level)
        tgl_generate_levels(at.texture, at.face);
    tgl_texture_changed(at.texture);
}

/* ---- Whole images ---- */

/* A level that is too large is no error for a proxy, which is then left with none. */
static bool shape_level(place at, GLint internal_format, const GLint sizes[3], GLint border,
                        tgl_level *shape)
{
    *shape =
        (tgl_level){.internal_format = internal_format, .format = tgl_base_format(internal_format)};
    if (!valid_value(shape->format && (border == 0 || border == 1) &&
                     (at.target != TARGET_CUBE || sizes[0] == sizes[1])) ||
        !valid_operation(shape->format != GL_DEPTH_COMPONENT || at.target <= TARGET_2D))
        return false;
    bool fits = true;
    for (uint32_t axis = 0; axis < 3; axis++) {
        shape->borders[axis] = axis < dimensions_of(at.target) ? border : 0;
        if (!valid_value(sizes[axis] >= 2 * shape->borders[axis]))
            return false;
        shape->sizes[axis] = sizes[axis] - 2 * shape->borders[axis];
        fits &= shape->sizes[axis] <= largest_size(at.target) >> at.number;
    }
    if (at.texture)
        return valid_value(fits);
    tgl_release(*at.level);
    *at.level = fits ? tgl_allocate(sizeof *shape) : NULL;
    if (*at.level)
        **at.level = *shape;
    return false;
}

static void store_level(place at, const tgl_level *shape, const tgl_image *image)
{
    tgl_level *level = tgl_make_level(shape);
    if (!level)
        return;
    tgl_fill_level(level, (GLint[]){-shape->borders[0], -shape->borders[1], -shape->borders[2]},
                   image);
    tgl_release(*at.level);
    *at.level = level;
    after_change(at);
}

static void specify(GLuint dimensions, GLenum target, GLint number, GLint internal_format,
                    GLsizei width, GLsizei height, GLsizei depth, GLint border, GLenum format,
                    GLenum type, const void *pixels)
{
    const GLint sizes[3] = {width, height, depth};
    if (proxy_named(target) < 0 &&
        RECORDED_WITH_IMAGE(dimensions, sizes, format, type, pixels, specify, dimensions, target,
                            number, internal_format, width, height, depth, border, format, type))
        return;
    const place at = find_place(dimensions, target, number, true);
    tgl_level shape;
    if (!at.level || !suits(tgl_base_format(internal_format), format, type) ||
        !shape_level(at, internal_format, sizes, border, &shape) || !changing())
        return;
    const tgl_image image = tgl_given_image(dimensions, sizes, format, type, pixels);
    store_level(at, &shape, &image);
}

/* Its data is NULL if there is no such buffer or no memory. The caller releases it. */
static tgl_image copy_window(GLenum base_format, GLint x, GLint y, GLsizei width, GLsizei height)
{
    const GLenum kind = kind_of(base_format);
    const bool can_read = valid_operation(tgl_has_buffer(kind)) && changing();
    return tgl_image_of_words(kind, width, height,
                              can_read ? tgl_read_words(kind, (GLint[]){x, y, width, height})
                                       : NULL);
}

static void specify_by_copy(GLuint dimensions, GLenum target, GLint number, GLint internal_format,
                            GLint x, GLint y, GLsizei width, GLsizei height, GLint border)
{
    if (RECORDED(specify_by_copy, dimensions, target, number, internal_format, x, y, width, height,
                 border))
        return;
    const place at = find_place(dimensions, target, number, false);
    tgl_level shape;
    if (!at.level || !valid_enum(internal_format > 4) ||
        !shape_level(at, internal_format, (GLint[]){width, height, 1}, border, &shape))
        return;
    const tgl_image image = copy_window(shape.format, x, y, width, height);
    if (image.data)
        store_level(at, &shape, &image);
    tgl_release(image.data);
}

/* ---- Parts of them ---- */

static bool has_part(const tgl_level *level, const GLint offsets[3], const GLint sizes[3])
{
    if (!valid_operation(level != NULL))
        return false;
    for (size_t axis = 0; axis < 3; axis++) {
        if (!valid_value(sizes[axis] >= 0 && offsets[axis] >= -level->borders[axis] &&
                         (int64_t)offsets[axis] + sizes[axis] <=
                             level->sizes[axis] + level->borders[axis]))
            return false;
    }
    return true;
}

static void replace(GLuint dimensions, GLenum target, GLint number, GLint left, GLint bottom,
                    GLint front, GLsizei width, GLsizei height, GLsizei depth, GLenum format,
                    GLenum type, const void *pixels)
{
    const GLint offsets[3] = {left, bottom, front}, sizes[3] = {width, height, depth};
    if (RECORDED_WITH_IMAGE(dimensions, sizes, format, type, pixels, replace, dimensions, target,
                            number, left, bottom, front, width, height, depth, format, type))
        return;
    const place at = find_place(dimensions, target, number, false);
    if (!at.level || !has_part(*at.level, offsets, sizes) ||
        !suits((*at.level)->format, format, type) || !changing())
        return;
    const tgl_image image = tgl_given_image(dimensions, sizes, format, type, pixels);
    tgl_fill_level(*at.level, offsets, &image);
    after_change(at);
}

static void replace_by_copy(GLuint dimensions, GLenum target, GLint number, GLint left,
                            GLint bottom, GLint front, GLint x, GLint y, GLsizei width,
                            GLsizei height)
{
    const GLint offsets[3] = {left, bottom, front};
    if (RECORDED(replace_by_copy, dimensions, target, number, left, bottom, front, x, y, width,
                 height))
        return;
    const place at = find_place(dimensions, target, number, false);
    if (!at.level || !has_part(*at.level, offsets, (GLint[]){width, height, 1}))
        return;
    const tgl_image image = copy_window((*at.level)->format, x, y, width, height);
    tgl_fill_level(*at.level, offsets, &image);
    after_change(at);
    tgl_release(image.data);
}

/* ---- OpenGL's names for those ---- */

void glTexImage1D(GLenum target, GLint level, GLint internalFormat, GLsizei width, GLint border,
                  GLenum format, GLenum type, const GLvoid *pixels)
{
    specify(1, target, level, internalFormat, width, 1, 1, border, format, type, pixels);
}

void glTexSubImage1D(GLenum target, GLint level, GLint xoffset, GLsizei width, GLenum format,
                     GLenum type, const GLvoid *pixels)
{
    replace(1, target, level, xoffset, 0, 0, width, 1, 1, format, type, pixels);
}

void glCopyTexSubImage1D(GLenum target, GLint level, GLint xoffset, GLint x, GLint y, GLsizei width)
{
    replace_by_copy(1, target, level, xoffset, 0, 0, x, y, width, 1);
}

void glCopyTexImage1D(GLenum target, GLint level, GLenum internalformat, GLint x, GLint y,
                      GLsizei width, GLint border)
{
    specify_by_copy(1, target, level, (GLint)internalformat, x, y, width, 1, border);
}

void glTexImage2D(GLenum target, GLint level, GLint internalFormat, GLsizei width, GLsizei height,
                  GLint border, GLenum format, GLenum type, const GLvoid *pixels)
{
    specify(2, target, level, internalFormat, width, height, 1, border, format, type, pixels);
}

void glTexSubImage2D(GLenum target, GLint level, GLint xoffset, GLint yoffset, GLsizei width,
                     GLsizei height, GLenum format, GLenum type, const GLvoid *pixels)
{
    replace(2, target, level, xoffset, yoffset, 0, width, height, 1, format, type, pixels);
}

void glCopyTexSubImage2D(GLenum target, GLint level, GLint xoffset, GLint yoffset, GLint x, GLint y,
                         GLsizei width, GLsizei height)
{
    replace_by_copy(2, target, level, xoffset, yoffset, 0, x, y, width, height);
}

void glCopyTexImage2D(GLenum target, GLint level, GLenum internalformat, GLint x, GLint y,
                      GLsizei width, GLsizei height, GLint border)
{
    specify_by_copy(2, target, level, (GLint)internalformat, x, y, width, height, border);
}

void glTexImage3D(GLenum target, GLint level, GLint internalFormat, GLsizei width, GLsizei height,
                  GLsizei depth, GLint border, GLenum format, GLenum type, const GLvoid *pixels)
{
    specify(3, target, level, internalFormat, width, height, depth, border, format, type, pixels);
}

void glTexSubImage3D(GLenum target, GLint level, GLint xoffset, GLint yoffset, GLint zoffset,
                     GLsizei width, GLsizei height, GLsizei depth, GLenum format, GLenum type,
                     const GLvoid *pixels)
{
    replace(3, target, level, xoffset, yoffset, zoffset, width, height, depth, format, type,
            pixels);
}

void glCopyTexSubImage3D(GLenum target, GLint level, GLint xoffset, GLint yoffset, GLint zoffset,
                         GLint x, GLint y, GLsizei width, GLsizei height)
{
    replace_by_copy(3, target, level, xoffset, yoffset, zoffset, x, y, width, height);
}

void glTexImage3DEXT(GLenum target, GLint level, GLenum internalformat, GLsizei width,
                     GLsizei height, GLsizei depth, GLint border, GLenum format, GLenum type,
                     const void *pixels)
{
    glTexImage3D(target, level, (GLint)internalformat, width, height, depth, border, format, type,
                 pixels);
}

ALIAS(glCopyTexImage1D, EXT);
ALIAS(glCopyTexImage2D, EXT);
ALIAS(glCopyTexSubImage1D, EXT);
ALIAS(glCopyTexSubImage2D, EXT);
ALIAS(glCopyTexSubImage3D, EXT);
ALIAS(glTexSubImage1D, EXT);
ALIAS(glTexSubImage2D, EXT);
ALIAS(glTexSubImage3D, EXT);

/* From OpenGL 3.0. Programs that use nothing else of it often call this one. */
void glGenerateMipmap(GLenum target)
{
    if (!valid_enum(target_named(target) >= 0) || !changing())
        return;
    tgl_texture *texture = bound_texture(active_unit(), (uint32_t)target_named(target));
    for (uint32_t face = 0; face < CUBE_FACES; face++)
        tgl_generate_levels(texture, face);
    tgl_texture_changed(texture);
}

ALIAS(glGenerateMipmap, EXT);

/* ---- Reading them back ---- */

void glGetTexImage(GLenum target, GLint level, GLenum format, GLenum type, GLvoid *pixels)
{
    const place at = find_place(0, target, level, false);
    const tgl_level *own = at.level ? *at.level : NULL;
    if (!own || !valid_enum(format != GL_COLOR_INDEX) || !suits(own->format, format, type) ||
        !pixels)
        return;
    const GLint sizes[3] = {(GLint)stored_size(own, 0), (GLint)stored_size(own, 1),
                            (GLint)stored_size(own, 2)};
    const tgl_image image = tgl_lay_out_image(&gl->client.store.pack, dimensions_of(at.target),
                                              sizes, format, type, pixels);
    tgl_read_level(own, &image);
}

static answer level_answer(GLenum target, GLint number, GLenum name)
{
    static const tgl_level none = {.internal_format = 1};
    const place at = find_place(0, target, number, true);
    if (!at.level || !valid_operation(name != GL_TEXTURE_COMPRESSED_IMAGE_SIZE))
        return (answer){0};
    const tgl_level *own = *at.level ? *at.level : &none;
    const GLenum format = own->format;
    const int rgb_bits = 8 * (format == GL_RGB || format == GL_RGBA);
    return PAIRED(
        name, {GL_TEXTURE_WIDTH, (double)stored_size(own, 0)},
        {GL_TEXTURE_HEIGHT, (double)stored_size(own, 1)},
        {GL_TEXTURE_DEPTH, (double)stored_size(own, 2)}, {GL_TEXTURE_BORDER, own->borders[0]},
        {GL_TEXTURE_INTERNAL_FORMAT, own->internal_format}, {GL_TEXTURE_COMPRESSED, GL_FALSE},
        {GL_TEXTURE_RED_SIZE, rgb_bits}, {GL_TEXTURE_GREEN_SIZE, rgb_bits},
        {GL_TEXTURE_BLUE_SIZE, rgb_bits},
        {GL_TEXTURE_ALPHA_SIZE, 8 * IS_AMONG(format, GL_ALPHA, GL_LUMINANCE_ALPHA, GL_RGBA)},
        {GL_TEXTURE_LUMINANCE_SIZE, 8 * IS_AMONG(format, GL_LUMINANCE, GL_LUMINANCE_ALPHA)},
        {GL_TEXTURE_INTENSITY_SIZE, 8 * (format == GL_INTENSITY)},
        {GL_TEXTURE_DEPTH_SIZE, 24 * (format == GL_DEPTH_COMPONENT)});
}

void glGetTexLevelParameterfv(GLenum target, GLint level, GLenum pname, GLfloat *params)
{
    give_answer(level_answer(target, level, pname), GL_FLOAT, params);
}

void glGetTexLevelParameteriv(GLenum target, GLint level, GLenum pname, GLint *params)
{
    give_answer(level_answer(target, level, pname), GL_INT, params);
}
