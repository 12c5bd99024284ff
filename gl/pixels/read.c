#include "read.h"

#include "../batch/batch.h"

#define CHUNK 256

bool tgl_has_buffer(GLenum kind)
{
    return kind == GL_DEPTH ? gl->setup.has_depth : kind != GL_STENCIL || gl->setup.has_stencil;
}

/* Returns the part of the surface that the rectangle covers, which is then up to date. */
static tsr_rect prepare(GLenum kind, const GLint rect[4])
{
    const tsr_rect area = tsr_rect_intersect(tgl_surface_rect(rect), whole_surface());
    tgl_flush_for(kind == GL_COLOR   ? COLOR_BUFFER
                  : kind == GL_DEPTH ? DEPTH_BUFFER
                                     : STENCIL_BUFFER,
                  area);
    return area;
}

static void read_span(GLenum kind, int32_t x, int32_t row, uint32_t *words, int32_t count)
{
    const size_t first = (size_t)row * gl->surface.width + (size_t)x;
    if (kind == GL_DEPTH) {
        copy_bytes(words, tgl_depths() + first, (size_t)count * sizeof *words);
    } else if (kind == GL_STENCIL) {
        for (int32_t i = 0; i < count; i++)
            words[i] = tgl_stencils()[first + (size_t)i];
    } else {
        tsr_surface_read(&gl->surface, (uint32_t)x, (uint32_t)row, words, (uint32_t)count);
        for (int32_t i = 0; !gl->setup.has_alpha && i < count; i++)
            words[i] |= 0xff000000;
    }
}

static GLint window_y(int32_t row)
{
    return (GLint)gl->surface.height - 1 - row;
}

void tgl_read_into(const tgl_image *image, GLint x, GLint y)
{
    const GLenum kind = kind_of(image->format);
    const tsr_rect area = prepare(kind, (GLint[]){x, y, image->sizes[0], image->sizes[1]});
    for (int32_t row = area.y; row < area.y + area.height; row++) {
        for (int32_t left = area.x; left < area.x + area.width; left += CHUNK) {
            uint32_t words[CHUNK];
            const int32_t count = MIN(area.x + area.width - left, CHUNK);
            read_span(kind, left, row, words, count);
            tgl_pack_row(image, left - x, window_y(row) - y, 0, words, count, false);
        }
    }
}

uint32_t *tgl_read_words(GLenum kind, const GLint rect[4])
{
    uint32_t *words = tgl_allocate_zeroed((size_t)rect[2] * (size_t)rect[3] * sizeof *words);
    if (!words)
        return NULL;
    const tsr_rect area = prepare(kind, rect);
    for (int32_t row = area.y; row < area.y + area.height; row++)
        read_span(kind, area.x, row,
                  words + (size_t)(window_y(row) - rect[1]) * (size_t)rect[2] + (area.x - rect[0]),
                  area.width);
    return words;
}
