#include "report.h"

static void write_word(tgl_output *output, uint32_t word)
{
    if (output->count < (uint64_t)output->size)
        copy_bytes((uint32_t *)output->buffer + output->count, &word, sizeof word);
    output->count++;
}

void tgl_feed_back(float value)
{
    write_word(&gl->feedback, bits_of(value));
}

static void feed_back_vertex(float4 window, float4 color, float4 texcoord)
{
    const GLenum type = gl->feedback_type;
    for (int i = 0; i < (type == GL_2D ? 2 : type == GL_4D_COLOR_TEXTURE ? 4 : 3); i++)
        tgl_feed_back(window[i]);
    for (int i = 0; i < 4 && type >= GL_3D_COLOR; i++)
        tgl_feed_back(color[i]);
    for (int i = 0; i < 4 && type >= GL_3D_COLOR_TEXTURE; i++)
        tgl_feed_back(texcoord[i]);
}

void tgl_report_raster_position(GLenum token)
{
    const tgl_raster_position *raster = &gl->state.current.raster;
    if (gl->render_mode != GL_FEEDBACK)
        return;
    tgl_feed_back((float)token);
    feed_back_vertex(raster->window, raster->color, raster->texcoords[0]);
}

static void hit(float depth)
{
    tgl_selection *selection = &gl->selection;
    depth = clamp(depth, 0, 1);
    selection->nearest = selection->is_hit ? MIN(selection->nearest, depth) : depth;
    selection->farthest = selection->is_hit ? MAX(selection->farthest, depth) : depth;
    selection->is_hit = true;
}

void tgl_report(GLenum token, const tgl_vertex *vertices, uint32_t count)
{
    if (gl->render_mode == GL_SELECT) {
        for (uint32_t i = 0; i < count; i++)
            hit(window_position(&vertices[i])[2]);
        return;
    }
    tgl_feed_back((float)token);
    if (token == GL_POLYGON_TOKEN)
        tgl_feed_back((float)count);
    for (uint32_t i = 0; i < count; i++)
        feed_back_vertex(window_position(&vertices[i]), vertices[i].values[COLOR],
                         vertices[i].values[TEXCOORD]);
}

void tgl_end_hit(void)
{
    tgl_selection *selection = &gl->selection;
    if (!selection->is_hit)
        return;
    write_word(&selection->output, (uint32_t)selection->name_count);
    write_word(&selection->output, (uint32_t)(selection->nearest * (double)UINT32_MAX + 0.5));
    write_word(&selection->output, (uint32_t)(selection->farthest * (double)UINT32_MAX + 0.5));
    for (GLint i = 0; i < selection->name_count; i++)
        write_word(&selection->output, selection->names[i]);
    selection->hits++;
    selection->is_hit = false;
}
