/* glEnable and its kin. */
#include "switches.h"

#include "api.h"
#include "arrays.h"

/* An array of switches has successive names. */
typedef struct capability {
    GLenum name;
    uint16_t offset, count;
    GLbitfield group; /* That saves it, besides GL_ENABLE_BIT. */
} capability;

#define SWITCH(name, member, group)                                                        \
    {                                                                                      \
        name, offsetof(tgl_switches, member), sizeof tgl_no_context.state.on.member, group \
    }

static const capability capabilities[] = {
    SWITCH(GL_ALPHA_TEST, alpha_test, GL_COLOR_BUFFER_BIT),
    SWITCH(GL_BLEND, blend, GL_COLOR_BUFFER_BIT),
    SWITCH(GL_DITHER, dither, GL_COLOR_BUFFER_BIT),
    SWITCH(GL_INDEX_LOGIC_OP, index_logic, GL_COLOR_BUFFER_BIT),
    SWITCH(GL_COLOR_LOGIC_OP, color_logic, GL_COLOR_BUFFER_BIT),
    SWITCH(GL_DEPTH_TEST, depth_test, GL_DEPTH_BUFFER_BIT),
    SWITCH(GL_STENCIL_TEST, stencil_test, GL_STENCIL_BUFFER_BIT),
    SWITCH(GL_SCISSOR_TEST, scissor_test, GL_SCISSOR_BIT),
    SWITCH(GL_LIGHTING, lighting, GL_LIGHTING_BIT),
    SWITCH(GL_LIGHT0, lights, GL_LIGHTING_BIT),
    SWITCH(GL_COLOR_MATERIAL, color_material, GL_LIGHTING_BIT),
    SWITCH(GL_CULL_FACE, cull_face, GL_POLYGON_BIT),
    SWITCH(GL_POLYGON_SMOOTH, polygon_smooth, GL_POLYGON_BIT),
    SWITCH(GL_POLYGON_STIPPLE, polygon_stipple, GL_POLYGON_BIT),
    SWITCH(GL_POLYGON_OFFSET_POINT, offset_point, GL_POLYGON_BIT),
    SWITCH(GL_POLYGON_OFFSET_LINE, offset_line, GL_POLYGON_BIT),
    SWITCH(GL_POLYGON_OFFSET_FILL, offset_fill, GL_POLYGON_BIT),
    SWITCH(GL_LINE_SMOOTH, line_smooth, GL_LINE_BIT),
    SWITCH(GL_LINE_STIPPLE, line_stipple, GL_LINE_BIT),
    SWITCH(GL_POINT_SMOOTH, point_smooth, GL_POINT_BIT),
    SWITCH(GL_POINT_SPRITE, point_sprite, GL_POINT_BIT),
    SWITCH(GL_FOG, fog, GL_FOG_BIT),
    SWITCH(GL_COLOR_SUM, color_sum, GL_FOG_BIT),
    SWITCH(GL_NORMALIZE, normalize, GL_TRANSFORM_BIT),
    SWITCH(GL_RESCALE_NORMAL, rescale_normal, GL_TRANSFORM_BIT),
    SWITCH(GL_CLIP_PLANE0, clip_planes, GL_TRANSFORM_BIT),
    SWITCH(GL_AUTO_NORMAL, auto_normal, GL_EVAL_BIT),
    SWITCH(GL_MAP1_COLOR_4, maps[0], GL_EVAL_BIT),
    SWITCH(GL_MAP2_COLOR_4, maps[1], GL_EVAL_BIT),
    SWITCH(GL_MULTISAMPLE, multisample, GL_MULTISAMPLE_BIT),
    SWITCH(GL_SAMPLE_ALPHA_TO_COVERAGE, alpha_to_coverage, GL_MULTISAMPLE_BIT),
    SWITCH(GL_SAMPLE_ALPHA_TO_ONE, alpha_to_one, GL_MULTISAMPLE_BIT),
    SWITCH(GL_SAMPLE_COVERAGE, sample_coverage, GL_MULTISAMPLE_BIT),
};

bool *tgl_switch_named(GLenum name)
{
    tgl_switches *on = &gl->state.on;
    tgl_unit_switches *unit = &on->units[active_unit()];
    if (target_named(name) >= 0)
        return &unit->targets[target_named(name)];
    if (name - GL_TEXTURE_GEN_S < COUNT(unit->generates))
        return &unit->generates[name - GL_TEXTURE_GEN_S];
    for (const capability *own = capabilities; own < capabilities + COUNT(capabilities); own++) {
        if (name - own->name < own->count)
            return (bool *)on + own->offset + (name - own->name);
    }
    tgl_array_settings *array = tgl_array_named(name);
    return array ? &array->is_enabled : NULL;
}

void tgl_restore_switches(const tgl_switches *saved, GLbitfield groups)
{
    for (const capability *own = capabilities; own < capabilities + COUNT(capabilities); own++) {
        if (groups & (own->group | GL_ENABLE_BIT))
            copy_bytes((bool *)&gl->state.on + own->offset, (const bool *)saved + own->offset,
                       own->count);
    }
    if (groups & (GL_TEXTURE_BIT | GL_ENABLE_BIT))
        copy_bytes(gl->state.on.units, saved->units, sizeof saved->units);
}

static void set_switch(GLenum name, GLboolean is_on)
{
    if (RECORDED(set_switch, name, is_on)) {
        if (name == GL_COLOR_MATERIAL)
            tgl_forget_attributes();
        return;
    }
    bool *own = is_ready() ? tgl_switch_named(name) : NULL;
    if (!valid_enum(own != NULL) || *own == is_on || !changing())
        return;
    if (name == GL_COLOR_MATERIAL)
        tgl_update_tracked_attributes();
    *own = is_on;
}

void glEnable(GLenum cap)
{
    set_switch(cap, true);
}

void glDisable(GLenum cap)
{
    set_switch(cap, false);
}

GLboolean glIsEnabled(GLenum cap)
{
    const bool *own = is_ready() ? tgl_switch_named(cap) : NULL;
    return valid_enum(own != NULL) && *own;
}
