#include "draw.h"

#include "../batch/stages.h"
#include "../primitives/emit.h"

/* ---- Images ---- */

/*
 * No pixel's centre may lie on the edge between two of an image's, or rounding would show one
 * twice. With a whole zoom, the nearest edge of a pixel gives the same picture and the widest
 * margin.
 */
static float image_origin(size_t axis)
{
    const float given = gl->state.current.raster.window[axis], zoom = gl->state.pixel.zoom[axis];
    return zoom == tsr_floor(zoom) ? -tsr_floor(0.5f - given) : given - 1.0f / 128;
}

/* The rectangle of some of an image's pixels. */
static tgl_patch patch_of(GLint left, GLint bottom, GLint right, GLint top)
{
    const tgl_raster_position *raster = &gl->state.current.raster;
    const float *zoom = gl->state.pixel.zoom, x = image_origin(0), y = image_origin(1);
    return (tgl_patch){x + zoom[0] * (float)left,  y + zoom[1] * (float)bottom,
                       x + zoom[0] * (float)right, y + zoom[1] * (float)top,
                       raster->window[2],          .color = raster->color};
}

static void show_texture(tgl_style *style, const void *packed)
{
    tgl_use_shared(&((tgl_packed_texture *)packed)->shared);
    tgl_replace_with_texture(&style->shading, &((const tgl_packed_texture *)packed)->sampler);
}

static void draw_as_texture(const tgl_image *image)
{
    const GLint width = image->sizes[0], height = image->sizes[1];
    const size_t size =
        sizeof(tgl_packed_texture) + (size_t)width * (size_t)height * sizeof(uint32_t);
    tgl_packed_texture *packed = tgl_allocate(size);
    if (!packed)
        return;
    for (GLint y = 0; y < height; y++)
        tgl_unpack_row(image, y, 0, packed->texels + (size_t)y * (size_t)width);
    packed->shared = (tgl_shared){.size = size};
    packed->sampler = (tgl_sampler){.format = GL_RGBA, .is_plain = true};
    tsr_texture *plain = &packed->sampler.plain;
    tsr_texture_view(plain, packed->texels, (uint32_t)width, (uint32_t)height, 1);
    plain->filter = TSR_FILTER_NEAREST;
    plain->wrap_u = plain->wrap_v = TSR_WRAP_CLAMP;

    tgl_patch patch = patch_of(0, 0, width, height);
    patch.shows_image = true;
    tgl_emit_patch(&patch);
    tgl_end_emitting(show_texture, packed);
    tgl_retire(&packed->shared);
}

/* The first pixel whose centre is not before an edge. */
static GLint pixel_from(float edge)
{
    return -(GLint)tsr_floor(0.5f - clamp(edge, -1, TSR_MAX_SIZE));
}

static void write_stencil(const tgl_patch *patch, uint32_t value)
{
    const GLint left = pixel_from(MIN(patch->x0, patch->x1)),
                bottom = pixel_from(MIN(patch->y0, patch->y1));
    const GLint rect[4] = {left, bottom, pixel_from(MAX(patch->x0, patch->x1)) - left,
                           pixel_from(MAX(patch->y0, patch->y1)) - bottom};
    const tsr_rect area = tsr_rect_intersect(tgl_surface_rect(rect), tgl_scissored_area());
    for (int32_t row = area.y; row < area.y + area.height; row++) {
        uint8_t *stencils = tgl_stencils() + (size_t)row * gl->surface.width;
        for (int32_t x = area.x; x < area.x + area.width; x++)
            stencils[x] ^= (stencils[x] ^ value) & gl->state.stencil.mask;
    }
}

/* Each run of equal pixels in a row is a rectangle of its own. */
static void draw_as_runs(const tgl_image *image, GLenum kind)
{
    uint32_t *words = tgl_allocate((size_t)image->sizes[0] * sizeof *words);
    for (GLint y = 0; words && y < image->sizes[1]; y++) {
        tgl_unpack_row(image, y, 0, words);
        for (GLint x = 0, end; x < image->sizes[0]; x = end) {
            for (end = x + 1; end < image->sizes[0] && words[end] == words[x];)
                end++;
            tgl_patch patch = patch_of(x, y, end, y + 1);
            patch.depth = kind == GL_DEPTH ? bits_as_float(words[x]) : patch.depth;
            patch.color = kind == GL_COLOR ? unpack_color(words[x]) : patch.color;
            if (kind == GL_STENCIL)
                write_stencil(&patch, words[x]);
            else
                tgl_emit_patch(&patch);
        }
    }
    tgl_end_emitting(NULL, NULL);
    tgl_release(words);
}

void tgl_draw_image(const tgl_image *image)
{
    const GLenum kind = kind_of(image->format);
    if (!image->data || !image->sizes[0] || !image->sizes[1])
        return;
    if (kind == GL_STENCIL)
        tgl_flush_for(STENCIL_BUFFER, whole_surface());
    tgl_make_room();
    const tgl_style *style = tgl_current_style();
    const bool adds_color = style && style->shading.adds_secondary &&
                            pack_color(gl->state.current.raster.secondary_color) << 8;
    if (kind == GL_COLOR && style && !style->shading.stage_count && !adds_color &&
        MAX(image->sizes[0], image->sizes[1]) <= TSR_MAX_TEXTURE_SIZE)
        draw_as_texture(image);
    else
        draw_as_runs(image, kind);
}

/* ---- Bitmaps ---- */

void tgl_draw_bitmap(const tgl_image *bitmap, float x, float y)
{
    const tgl_raster_position *raster = &gl->state.current.raster;
    for (GLint row = 0; bitmap->data && row < bitmap->sizes[1]; row++) {
        for (GLint start = 0, end; start < bitmap->sizes[0]; start = end + 1) {
            for (end = start; end < bitmap->sizes[0] && bit_of(bitmap, end, row, 0);)
                end++;
            if (end > start)
                tgl_emit_patch(&(tgl_patch){x + (float)start, y + (float)row, x + (float)end,
                                            y + (float)row + 1, raster->window[2],
                                            .color = raster->color});
        }
    }
    tgl_end_emitting(NULL, NULL);
}

/* ---- Clears ---- */

static void only_store(tgl_style *style, const void *buffers)
{
    const uint32_t own = *(const uint32_t *)buffers;
    const tsr_stencil stencil = {.reference = (uint8_t)gl->state.stencil.clear,
                                 .kept_bits = (uint8_t)~gl->state.stencil.mask,
                                 .on_pass = TSR_STENCIL_REPLACE};
    *style = (tgl_style){
        .shading.only_multiplies = true,
        .pipeline = {.alpha_test = TSR_COMPARE_ALWAYS,
                     .stencil = own & STENCIL_BUFFER ? stencil : (tsr_stencil){0},
                     .depth_test = TSR_COMPARE_ALWAYS,
                     .keeps_depth = !(own & DEPTH_BUFFER),
                     .kept_bits = own & COLOR_BUFFER ? tgl_kept_bits() : UINT32_MAX},
        .buffers = own,
    };
}

/* A pass can clear only whole pixels, and depth only to 1. A rectangle does the rest. */
void tgl_clear(GLbitfield mask)
{
    const tgl_settings *state = &gl->state;
    const uint32_t kept_bits = tgl_kept_bits(), stencil_bits = state->stencil.mask & UINT8_MAX;
    const uint32_t buffers =
        (mask & GL_COLOR_BUFFER_BIT && kept_bits != UINT32_MAX ? COLOR_BUFFER : 0) |
        (mask & GL_DEPTH_BUFFER_BIT && gl->setup.has_depth && state->depth.mask ? DEPTH_BUFFER
                                                                                : 0) |
        (mask & GL_STENCIL_BUFFER_BIT && gl->setup.has_stencil && stencil_bits ? STENCIL_BUFFER
                                                                               : 0);
    const uint32_t masked =
        (kept_bits ? COLOR_BUFFER : 0) | (stencil_bits != UINT8_MAX ? STENCIL_BUFFER : 0);
    tgl_add_clear(buffers & ~masked, pack_color(state->color.clear), (uint8_t)state->stencil.clear);

    const uint32_t drawn = buffers & (masked | (state->depth.clear != 1 ? DEPTH_BUFFER : 0));
    if (!drawn)
        return;
    tgl_query *query = gl->query;
    gl->query = NULL;
    tgl_emit_patch(&(tgl_patch){0, 0, (float)gl->surface.width, (float)gl->surface.height,
                                state->depth.clear, .color = state->color.clear});
    tgl_end_emitting(only_store, &drawn);
    gl->query = query;
}
