#include "emit.h"

#include "../meshes/pack.h"
#include "../meshes/staging.h"

typedef struct tgl_emitter {
    tgl_staging staging;
    tgl_origin origin;
    const tgl_style *style;
    tgl_restyle *restyle;
    const void *argument;
    tgl_staged staged;
} tgl_emitter;

bool tgl_create_emitter(void)
{
    gl->emitter = tgl_allocate(sizeof(tgl_emitter));
    if (!gl->emitter)
        return false;
    zero_bytes(gl->emitter, offsetof(tgl_emitter, staged));
    gl->emitter->staging.staged = &gl->emitter->staged;
    return true;
}

static const tgl_style *style_to_use(const tgl_emitter *emitter)
{
    const tgl_style *current = tgl_current_style();
    if (!current || !emitter->restyle)
        return current;
    tgl_style *own = tgl_batch_memory(sizeof *own);
    if (own) {
        *own = *current;
        emitter->restyle(own, emitter->argument);
    }
    return own;
}

static void deliver(tgl_mesh *mesh)
{
    tgl_draw(mesh, gl->emitter->style, gl->emitter->origin);
}

static void consume(tgl_staging *staging)
{
    static const tgl_destination batch = {NULL, tgl_batch_memory, deliver};
    tgl_make_room();
    gl->emitter->style = style_to_use(gl->emitter);
    if (!gl->emitter->style)
        return;
    const tgl_shading *shading = &gl->emitter->style->shading;
    uint32_t wanted = 1 << COLOR | 1 << SHAPE | shading->adds_secondary << SECONDARY_COLOR |
                      shading->has_fog << FOG_COORD;
    for (uint32_t i = 0; i < shading->stage_count; i++)
        wanted |= 1U << (TEXCOORD + shading->stages[i].unit);
    tgl_source source;
    tgl_describe_staging(staging, wanted, &source);
    tgl_pack(&source, &batch);
}

void tgl_emit(tgl_origin origin, const tgl_vertex *corners, uint32_t count, const float4 *shapes)
{
    tgl_emitter *emitter = gl->emitter;
    tgl_staging *staging = &emitter->staging;
    if (origin != emitter->origin || staging->count + count > STAGED_VERTICES)
        tgl_drain(staging, consume);
    emitter->origin = origin;
    tgl_begin_run(staging, GL_POLYGON, consume);
    staging->varying = (1 << EDGE_FLAG) - (1 << COLOR);
    for (uint32_t i = 0; i < count; i++) {
        if (shapes)
            emitter->staged.values[SHAPE][staging->count] = shapes[i];
        stage_vertex(staging, corners[i].values, corners[i].values[POSITION]);
    }
    staging->varying |= (shapes != NULL) << SHAPE;
    tgl_end_run(staging);
}

void tgl_emit_patch(const tgl_patch *patch)
{
    const tgl_raster_position *raster = &gl->state.current.raster;
    const float4 scale = {2 / (float)gl->surface.width, 2 / (float)gl->surface.height, 2, 2};
    tgl_vertex corners[4];
    for (uint32_t i = 0; i < 4; i++) {
        const bool is_right = i == 1 || i == 2, is_top = i >= 2;
        const float4 window = {is_right ? patch->x1 : patch->x0, is_top ? patch->y1 : patch->y0,
                               patch->depth, 1};
        float4 *values = corners[i].values;
        values[POSITION] = window * scale - 1;
        values[COLOR] = patch->color;
        values[SECONDARY_COLOR] = raster->secondary_color;
        values[FOG_COORD] = (float4){raster->distance, 0, 0, 1};
        copy_bytes(&values[TEXCOORD], raster->texcoords, sizeof raster->texcoords);
        if (patch->shows_image)
            values[TEXCOORD] = (float4){is_right, is_top, 0, 1};
    }
    tgl_emit(FROM_PIXELS, corners, 4, NULL);
}

void tgl_end_emitting(tgl_restyle *restyle, const void *argument)
{
    gl->emitter->restyle = restyle;
    gl->emitter->argument = argument;
    tgl_drain(&gl->emitter->staging, consume);
    gl->emitter->restyle = NULL;
}
