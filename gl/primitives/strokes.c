#include "strokes.h"

#include "emit.h"

/* Corners go round anticlockwise: each is one of two ends, pushed to one of two sides. */
static const float along_signs[4] = {-1, 1, 1, -1}, across_signs[4] = {-1, -1, 1, 1};

static tgl_vertex moved_by(const tgl_vertex *vertex, float x, float y)
{
    const GLint *viewport = gl->state.viewport.rect;
    tgl_vertex moved = *vertex;
    moved.values[POSITION] +=
        (float4){2 * x / (float)viewport[2], 2 * y / (float)viewport[3], 0, 0} *
        vertex->values[POSITION][3];
    return moved;
}

static float size_of_point(const tgl_vertex *point)
{
    const float distance = point->values[FOG_COORD][EYE_DISTANCE];
    const float *terms = gl->state.point.attenuation;
    const float size =
        gl->state.point.size / tsr_sqrt(terms[0] + distance * (terms[1] + distance * terms[2]));
    return clamp(clamp(size, gl->state.point.least, gl->state.point.most), 1, MOST_STROKE_SIZE);
}

void tgl_emit_point(const tgl_vertex *point)
{
    const tgl_settings *state = &gl->state;
    const bool is_sprite = state->on.point_sprite, is_smooth = state->on.point_smooth && !is_sprite;
    const float size = size_of_point(point);
    const float reach = (is_sprite ? size : is_smooth ? size + 1 : whole_pixels(size)) / 2;
    const float nudge = is_smooth || is_sprite ? 0 : POINT_NUDGE;
    const float t_sign = state->point.sprite_origin == GL_UPPER_LEFT ? -1 : 1;

    tgl_vertex corners[4];
    float4 shapes[4];
    for (size_t i = 0; i < 4; i++) {
        const float x = along_signs[i], y = across_signs[i];
        corners[i] = moved_by(point, x * reach + nudge, y * reach + nudge);
        shapes[i] = (float4){x, y, 1, 1} * reach;
        for (size_t unit = 0; is_sprite && unit < TEXTURE_UNITS; unit++) {
            if (state->point.replaces_texcoords[unit])
                corners[i].values[TEXCOORD + unit] =
                    (float4){(1 + x) / 2, (1 + t_sign * y) / 2, 0, 1};
        }
    }
    tgl_emit(is_smooth ? FROM_SMOOTH_POINT : FROM_STROKE, corners, 4, is_smooth ? shapes : NULL);
}

/* `span` is from the first end to the second, in the window. */
static void emit_segment(const tgl_vertex ends[2], float4 span)
{
    tgl_vertex corners[4];
    if (!gl->state.on.line_smooth) {
        const float reach = whole_pixels(gl->state.line.width) / 2;
        const bool is_level = __builtin_fabsf(span[0]) >= __builtin_fabsf(span[1]);
        for (size_t i = 0; i < 4; i++) {
            const float push = across_signs[i] * reach;
            corners[i] = moved_by(&ends[along_signs[i] > 0], (is_level ? 0 : push) + LINE_NUDGE,
                                  (is_level ? push : 0) + LINE_NUDGE);
        }
        tgl_emit(FROM_STROKE, corners, 4, NULL);
        return;
    }

    /* Coverage falls from 1 to 0 over the pixel that each side of the rectangle runs through. */
    const float length = tsr_sqrt(span[0] * span[0] + span[1] * span[1]);
    const float reach = clamp(gl->state.line.width, 1, MOST_STROKE_SIZE) / 2 + 0.5f;
    const float4 unit = span / length;
    float4 shapes[4];
    for (size_t i = 0; i < 4; i++) {
        const float along = along_signs[i] * 0.5f, across = across_signs[i] * reach;
        corners[i] = moved_by(&ends[along > 0], unit[0] * along - unit[1] * across,
                              unit[1] * along + unit[0] * across);
        shapes[i] = (float4){along * (length + 1), across, (length + 1) / 2, reach};
    }
    tgl_emit(FROM_SMOOTH_LINE, corners, 4, shapes);
}

/* The point that is `share` of the way along in the window. */
static tgl_vertex point_along(const tgl_vertex ends[2], float share)
{
    const float first = (1 - share) * ends[1].values[POSITION][3],
                second = share * ends[0].values[POSITION][3];
    return mix_vertices(&ends[0], &ends[1], second / (first + second));
}

static bool stipple_is_set(uint32_t count)
{
    return gl->state.line.stipple_pattern >> count / (uint32_t)gl->state.line.stipple_repeat % 16 &
           1;
}

void tgl_emit_line(const tgl_vertex ends[2])
{
    const float4 origin = window_position(&ends[0]), span = window_position(&ends[1]) - origin;
    const size_t axis = __builtin_fabsf(span[0]) < __builtin_fabsf(span[1]);
    const float length = __builtin_fabsf(span[axis]);
    if (!(length > 0 && length < 4 * TSR_MAX_SIZE))
        return;
    if (!gl->state.on.line_stipple) {
        emit_segment(ends, span);
        return;
    }

    /* The stipple counts the pixel centres that the line passes. The first is `lead` along it. */
    const float past_centre = (span[axis] > 0 ? 1.0f : -1.0f) * (origin[axis] + LINE_NUDGE - 0.5f);
    const float lead = -past_centre - tsr_floor(-past_centre);
    const uint32_t pixels = (uint32_t)-tsr_floor(lead - length), count = gl->stipple_count;
    for (uint32_t start = 0, end; start < pixels; start = end + 1) {
        for (end = start; end < pixels && stipple_is_set(count + end);)
            end++;
        if (end == start)
            continue;
        const float from = start ? (lead + (float)start - 0.5f) / length : 0;
        const float to = end < pixels ? (lead + (float)end - 0.5f) / length : 1;
        emit_segment((tgl_vertex[]){point_along(ends, from), point_along(ends, to)},
                     span * (to - from));
    }
    gl->stipple_count += pixels;
}
