/* Where the next image or bitmap goes, and what its fragments are given. */
#include "../primitives/clip.h"
#include "../primitives/report.h"
#include "forms.h"

static void set_raster_position(GLfloat x, GLfloat y, GLfloat z, GLfloat w)
{
    tgl_vertex_stage stage;
    if (RECORDED(set_raster_position, x, y, z, w) || !acting() || !tgl_prepare_vertex_stage(&stage))
        return;
    stage.uniforms.constants[POSITION] = (float4){x, y, z, w};
    const tgl_vertex vertex = tgl_shade_vertex(&stage);
    const float4 *values = vertex.values;
    tgl_raster_position *raster = &gl->state.current.raster;
    raster->is_valid = tgl_clip_point(&stage.style, &vertex);
    if (!raster->is_valid)
        return;
    const bool is_given = gl->state.fog.settings.source == GL_FOG_COORD;
    *raster = (tgl_raster_position){window_position(&vertex),
                                    values[COLOR],
                                    values[SECONDARY_COLOR],
                                    {values[TEXCOORD], values[TEXCOORD + 1]},
                                    values[FOG_COORD][is_given ? 0 : EYE_DISTANCE],
                                    true};
    if (gl->render_mode == GL_SELECT)
        tgl_report(GL_POINT_TOKEN, &vertex, 1);
}

static void set_window_position(GLfloat x, GLfloat y, GLfloat z, GLfloat w)
{
    if (RECORDED(set_window_position, x, y, z, w) || !is_ready())
        return;
    const float4 *values = gl->state.attributes;
    const float *range = gl->state.viewport.depth_range;
    gl->state.current.raster = (tgl_raster_position){
        {x, y, range[0] + clamp(z, 0, 1) * (range[1] - range[0]), w},
        clamp_color(values[COLOR]),
        clamp_color(values[SECONDARY_COLOR]),
        {values[TEXCOORD], values[TEXCOORD + 1]},
        gl->state.fog.settings.source == GL_FOG_COORD ? values[FOG_COORD][0] : 0,
        true};
}

static void set_with(void (*set)(GLfloat, GLfloat, GLfloat, GLfloat), float4 position)
{
    set(position[0], position[1], position[2], position[3]);
}

/* clang-format off */
COORDINATE_TYPES(DEFINE, glRasterPos, 2, set_with, set_raster_position)
COORDINATE_TYPES(DEFINE, glRasterPos, 3, set_with, set_raster_position)
COORDINATE_TYPES(DEFINE, glRasterPos, 4, set_with, set_raster_position)
COORDINATE_TYPES(DEFINE_WITH_ALIASES, glWindowPos, 2, set_with, set_window_position, ARB)
COORDINATE_TYPES(DEFINE_WITH_ALIASES, glWindowPos, 3, set_with, set_window_position, ARB)
/* clang-format on */
