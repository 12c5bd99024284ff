/* Draws the program's vertices, in whichever way the settings need. */
#ifndef GL_EXECUTE_GEOMETRY_H
#define GL_EXECUTE_GEOMETRY_H

#include "../meshes/staging.h"

void tgl_draw_source(tgl_source *source);

/* The mesh follows its header. */
void tgl_draw_stored(tgl_shared *header);

/* ---- Immediate mode ---- */

void tgl_begin(GLenum mode, GLboolean resumes);
void tgl_end(void);

void tgl_draw_staged(tgl_staging *staging);

/* Outside glBegin and glEnd: draws what they have left waiting. */
static inline void end_waiting(void)
{
    if (gl->immediate.run_count)
        tgl_drain(&gl->immediate, tgl_draw_staged);
}

/* The rare parts of the two functions below. */
void tgl_set_unstored_attribute(uint32_t attribute, float4 value);
void tgl_add_vertex_without_room(float4 position);

ALWAYS_INLINE void set_attribute(uint32_t attribute, float4 value)
{
    if (UNLIKELY(!(gl->immediate.varying >> attribute & 1)))
        tgl_set_unstored_attribute(attribute, value);
    else
        gl->state.attributes[attribute] = value;
}

ALWAYS_INLINE void add_vertex(float4 position)
{
    if (UNLIKELY(gl->immediate.count >= gl->immediate.limit))
        tgl_add_vertex_without_room(position);
    else
        stage_vertex(&gl->immediate, gl->state.attributes, position);
}

#endif
