/* The accumulation buffer: four floats for each pixel, worked on in bands of rows. */
#include "accumulate.h"

#include "../batch/batch.h"

#define BAND_ROWS 16
#define CHUNK 256

typedef struct accumulation {
    GLenum operation;
    float4 value;
    tsr_rect area;
    uint32_t kept_bits, absent_alpha;
} accumulation;

static void work_on_span(const accumulation *work, uint32_t x, uint32_t row, uint32_t count)
{
    const GLenum operation = work->operation;
    float4 *sums = gl->accumulation + (size_t)row * gl->surface.width + x;
    if (operation == GL_CLEAR || operation == GL_ADD || operation == GL_MULT) {
        for (uint32_t i = 0; i < count; i++)
            sums[i] = operation == GL_CLEAR ? work->value
                      : operation == GL_ADD ? sums[i] + work->value
                                            : sums[i] * work->value;
        return;
    }
    uint32_t colors[CHUNK];
    tsr_surface_read(&gl->surface, x, row, colors, count);
    if (operation == GL_RETURN) {
        for (uint32_t i = 0; i < count; i++)
            colors[i] ^= (colors[i] ^ pack_color(sums[i] * work->value)) & ~work->kept_bits;
        tsr_surface_write(&gl->surface, x, row, colors, count);
        return;
    }
    for (uint32_t i = 0; i < count; i++)
        sums[i] = unpack_color(colors[i] | work->absent_alpha) * work->value +
                  (operation == GL_LOAD ? (float4){0} : sums[i]);
}

static void work_on_band(void *argument, uint32_t band)
{
    const accumulation *work = argument;
    const tsr_rect area = work->area;
    for (int32_t y = (int32_t)band * BAND_ROWS;
         y < MIN(((int32_t)band + 1) * BAND_ROWS, area.height); y++) {
        for (int32_t x = 0; x < area.width; x += CHUNK)
            work_on_span(work, (uint32_t)(area.x + x), (uint32_t)(area.y + y),
                         (uint32_t)MIN(area.width - x, CHUNK));
    }
}

void tgl_accumulate(GLenum operation, float4 value)
{
    if (!gl->accumulation)
        gl->accumulation =
            tgl_allocate_zeroed((size_t)gl->surface.width * gl->surface.height * sizeof(float4));
    if (!gl->accumulation)
        return;
    accumulation work = {operation, value, tgl_scissored_area(), tgl_kept_bits(),
                         gl->setup.has_alpha ? 0 : 0xff000000};
    if (IS_AMONG(operation, GL_ACCUM, GL_LOAD, GL_RETURN))
        tgl_flush_for(COLOR_BUFFER, work.area);
    tgl_in_parallel(work_on_band, &work, ((uint32_t)work.area.height + BAND_ROWS - 1) / BAND_ROWS);
}
