/* The attribute stacks. A push saves everything, and a pop restores the groups that were named. */
#include "../batch/sampler.h"
#include "api.h"
#include "switches.h"

typedef struct tgl_saved {
    GLbitfield groups;
    tgl_settings state;
    tgl_sampling samplings[TEXTURE_UNITS][TARGETS]; /* Of the bound textures. */
} tgl_saved;

typedef struct tgl_saved_client {
    GLbitfield groups;
    tgl_client_settings client;
} tgl_saved_client;

#define GROUP(bit, member)                                                      \
    {                                                                           \
        bit, offsetof(tgl_settings, member), sizeof tgl_no_context.state.member \
    }

static const struct {
    GLbitfield bit;
    size_t offset, size;
} groups[] = {
    GROUP(GL_ACCUM_BUFFER_BIT, accumulation_clear),
    GROUP(GL_COLOR_BUFFER_BIT, color),
    GROUP(GL_CURRENT_BIT, current),
    GROUP(GL_DEPTH_BUFFER_BIT, depth),
    GROUP(GL_EVAL_BIT, grid),
    GROUP(GL_FOG_BIT, fog),
    GROUP(GL_HINT_BIT, hints),
    GROUP(GL_LIGHTING_BIT, lighting),
    GROUP(GL_LINE_BIT, line),
    GROUP(GL_LIST_BIT, list_base),
    GROUP(GL_MULTISAMPLE_BIT, sample_coverage),
    GROUP(GL_PIXEL_MODE_BIT, pixel),
    GROUP(GL_POINT_BIT, point),
    GROUP(GL_POLYGON_BIT, polygon),
    GROUP(GL_POLYGON_STIPPLE_BIT, polygon_stipple),
    GROUP(GL_SCISSOR_BIT, scissor),
    GROUP(GL_STENCIL_BUFFER_BIT, stencil),
    GROUP(GL_TEXTURE_BIT, texture),
    GROUP(GL_TRANSFORM_BIT, transform),
    GROUP(GL_VIEWPORT_BIT, viewport),
    {GL_CURRENT_BIT, offsetof(tgl_settings, attributes), MATERIAL * sizeof(float4)},
    {GL_LIGHTING_BIT, offsetof(tgl_settings, attributes[MATERIAL]),
     (ATTRIBUTES - MATERIAL) * sizeof(float4)},
};

void glPushAttrib(GLbitfield mask)
{
    if (RECORDED(glPushAttrib, mask) || !is_ready() ||
        !check(gl->saved_count < STACK_DEPTH, GL_STACK_OVERFLOW))
        return;
    tgl_saved **saved = &gl->saved[gl->saved_count];
    *saved = *saved ? *saved : tgl_allocate(sizeof **saved);
    if (!*saved)
        return;
    tgl_update_tracked_attributes();
    (*saved)->groups = mask;
    (*saved)->state = gl->state;
    for (uint32_t i = 0; mask & GL_TEXTURE_BIT && i < TEXTURE_UNITS * TARGETS; i++)
        (*saved)->samplings[i / TARGETS][i % TARGETS] =
            bound_texture(i / TARGETS, i % TARGETS)->sampling;
    gl->saved_count++;
}

/* A texture that has been deleted meanwhile gives way to the default one. */
static void restore_texture(const tgl_saved *saved, uint32_t unit, uint32_t target)
{
    tgl_texture *texture = bound_texture(unit, target);
    const tgl_sampling *sampling = &saved->samplings[unit][target];
    if (!texture || texture->target != gl->default_textures[target].target) {
        gl->state.texture.units[unit].bound[target] = 0;
    } else if (!same_bytes(&texture->sampling, sampling, sizeof *sampling)) {
        texture->sampling = *sampling;
        tgl_texture_changed(texture);
    }
}

void glPopAttrib(void)
{
    if (RECORDED(glPopAttrib)) {
        tgl_forget_attributes();
        return;
    }
    if (!changing() || !check(gl->saved_count > 0, GL_STACK_UNDERFLOW))
        return;
    const tgl_saved *saved = gl->saved[--gl->saved_count];
    tgl_update_tracked_attributes();
    for (size_t i = 0; i < COUNT(groups); i++) {
        if (saved->groups & groups[i].bit)
            copy_bytes((char *)&gl->state + groups[i].offset,
                       (const char *)&saved->state + groups[i].offset, groups[i].size);
    }
    tgl_restore_switches(&saved->state.on, saved->groups);
    for (uint32_t i = 0; saved->groups & GL_TEXTURE_BIT && i < TEXTURE_UNITS * TARGETS; i++)
        restore_texture(saved, i / TARGETS, i % TARGETS);
}

void glPushClientAttrib(GLbitfield mask)
{
    if (!is_ready() || !check(gl->saved_client_count < STACK_DEPTH, GL_STACK_OVERFLOW))
        return;
    tgl_saved_client **saved = &gl->saved_client[gl->saved_client_count];
    *saved = *saved ? *saved : tgl_allocate(sizeof **saved);
    if (!*saved)
        return;
    **saved = (tgl_saved_client){mask, gl->client};
    gl->saved_client_count++;
}

void glPopClientAttrib(void)
{
    if (!is_ready() || !check(gl->saved_client_count > 0, GL_STACK_UNDERFLOW))
        return;
    const tgl_saved_client *saved = gl->saved_client[--gl->saved_client_count];
    if (saved->groups & GL_CLIENT_PIXEL_STORE_BIT)
        gl->client.store = saved->client.store;
    if (saved->groups & GL_CLIENT_VERTEX_ARRAY_BIT)
        gl->client.vertex = saved->client.vertex;
}
