#include "geometry.h"

#include "../meshes/pack.h"
#include "../primitives/walk.h"

static void draw_mesh(tgl_mesh *mesh)
{
    const tgl_style *style = tgl_current_style();
    if (style)
        tgl_draw(mesh, style, FROM_PROGRAM);
}

static void walk_and_release(tgl_mesh *mesh)
{
    tgl_walk(mesh);
    tgl_release(mesh);
}

/* The attributes that are worth copying. */
static uint32_t wanted_for(GLenum mode)
{
    if (tgl_needs_walking(primitive_of(mode)))
        return UINT32_MAX;
    tgl_make_room();
    const tgl_style *style = tgl_current_style();
    return style ? style->reads : UINT32_MAX;
}

static void pack(const tgl_source *source)
{
    static const tgl_destination batch = {tgl_make_room, tgl_batch_memory, draw_mesh};
    static const tgl_destination walker = {NULL, tgl_allocate, walk_and_release};
    tgl_pack(source, tgl_needs_walking(primitive_of(source->runs[0].mode)) ? &walker : &batch);
}

void tgl_draw_source(tgl_source *source)
{
    end_waiting();
    source->attributes &= wanted_for(source->runs[0].mode);
    pack(source);
}

void tgl_draw_staged(tgl_staging *staging)
{
    tgl_source source;
    tgl_describe_staging(staging, wanted_for(staging->staged->runs[0].mode), &source);
    pack(&source);
}

void tgl_draw_stored(tgl_shared *header)
{
    tgl_mesh *mesh = (tgl_mesh *)(header + 1);
    if (!check(gl->takes_commands, GL_INVALID_OPERATION))
        return;
    end_waiting();
    if (tgl_needs_walking(mesh->primitive)) {
        tgl_walk(mesh);
        return;
    }
    tgl_make_room();
    tgl_use_shared(header);
    draw_mesh(mesh);
}

void tgl_begin(GLenum mode, GLboolean resumes)
{
    if (!check(gl->takes_commands, GL_INVALID_OPERATION) ||
        !check(mode <= GL_POLYGON, GL_INVALID_ENUM))
        return;
    tgl_begin_run(&gl->immediate, mode, tgl_draw_staged);
    gl->immediate.staged->runs[gl->immediate.run_count - 1].resumes = resumes;
    gl->takes_commands = false;
}

void tgl_end(void)
{
    if (!check(is_in_run(&gl->immediate), GL_INVALID_OPERATION))
        return;
    tgl_end_run(&gl->immediate);
    gl->takes_commands = true;
}

void tgl_set_unstored_attribute(uint32_t attribute, float4 value)
{
    float4 *current = &gl->state.attributes[attribute];
    if (gl->immediate.count && !same4(*current, value))
        tgl_start_varying(&gl->immediate, attribute, *current);
    *current = value;
}

/* Outside glBegin and glEnd a vertex has no effect. */
void tgl_add_vertex_without_room(float4 position)
{
    if (!is_in_run(&gl->immediate))
        return;
    tgl_split_run(&gl->immediate, tgl_draw_staged);
    stage_vertex(&gl->immediate, gl->state.attributes, position);
}
