/* Takes each primitive of a mesh through flat shading, clipping, culling and the polygon mode. */
#include "walk.h"

#include "clip.h"
#include "emit.h"
#include "report.h"
#include "strokes.h"

static bool is_culled(uint32_t side)
{
    return gl->state.on.cull_face &&
           gl->state.polygon.culled != (side == FRONT ? GL_BACK : GL_FRONT);
}

bool tgl_needs_walking(tsr_primitive primitive)
{
    const tgl_settings *state = &gl->state;
    if (gl->render_mode != GL_RENDER)
        return true;
    if (primitive == TSR_PRIMITIVE_LINES)
        return state->on.line_stipple || state->on.line_smooth;
    if (primitive == TSR_PRIMITIVE_POINTS) {
        const float *terms = state->point.attenuation;
        return state->on.point_smooth || state->on.point_sprite || terms[0] != 1 || terms[1] != 0 ||
               terms[2] != 0 ||
               state->point.size != clamp(state->point.size, state->point.least, state->point.most);
    }
    /* The shaders have no varyings left for the back's secondary colour. */
    if (state->on.lighting && state->lighting.is_two_sided &&
        state->lighting.color_control == GL_SEPARATE_SPECULAR_COLOR)
        return true;
    return (is_culled(FRONT) && is_culled(BACK)) ||
           (!is_culled(FRONT) && state->polygon.modes[FRONT] != GL_FILL) ||
           (!is_culled(BACK) && state->polygon.modes[BACK] != GL_FILL);
}

/* ---- After clipping ---- */

static void finish_point(const tgl_vertex *point)
{
    if (gl->render_mode == GL_RENDER)
        tgl_emit_point(point);
    else
        tgl_report(GL_POINT_TOKEN, point, 1);
}

static void finish_line(const tgl_vertex ends[2], bool restarts)
{
    if (gl->render_mode == GL_RENDER)
        tgl_emit_line(ends);
    else
        tgl_report(restarts ? GL_LINE_RESET_TOKEN : GL_LINE_TOKEN, ends, 2);
}

/* Twice its area in the window, as seen along depth, and along the other two axes. */
static tsr_vec3 area_of(const tgl_polygon *polygon)
{
    const float4 first = window_position(&polygon->corners[0]);
    tsr_vec3 area = {0};
    for (uint32_t i = 2; i < polygon->count; i++)
        area = tsr_vec3_add(area,
                            tsr_vec3_cross(xyz(window_position(&polygon->corners[i - 1]) - first),
                                           xyz(window_position(&polygon->corners[i]) - first)));
    return area;
}

static void offset_depth(tgl_polygon *polygon, tsr_vec3 area)
{
    const float *range = gl->state.viewport.depth_range;
    const float slope =
        MAX(__builtin_fabsf(area.x), __builtin_fabsf(area.y)) / __builtin_fabsf(area.z);
    const float offset =
        slope * gl->state.polygon.offset_factor + gl->state.polygon.offset_units * 0x1p-22f;
    const float shift = 2 * offset / (range[1] - range[0]);
    for (uint32_t i = 0; __builtin_isfinite(shift) && i < polygon->count; i++) {
        float4 *p = &polygon->corners[i].values[POSITION];
        (*p)[2] = clamp((*p)[2] + shift * (*p)[3], -(*p)[3], (*p)[3]);
    }
}

static void outline(const tgl_polygon *polygon, GLenum mode, bool restarts)
{
    for (uint32_t k = 0; k < polygon->count; k++) {
        const tgl_vertex *from = &polygon->corners[k];
        if (from->values[EDGE_FLAG][0] == 0)
            continue;
        if (mode == GL_POINT)
            finish_point(from);
        else
            finish_line((tgl_vertex[]){*from, polygon->corners[(k + 1) % polygon->count]},
                        restarts);
        restarts = false;
    }
}

static void finish_polygon(tgl_polygon *polygon, GLenum mode, bool restarts)
{
    const tgl_switches *on = &gl->state.on;
    if (mode == GL_FILL) {
        tgl_report(GL_POLYGON_TOKEN, polygon->corners, polygon->count);
        return;
    }
    if (gl->render_mode == GL_RENDER && (mode == GL_LINE ? on->offset_line : on->offset_point))
        offset_depth(polygon, area_of(polygon));
    outline(polygon, mode, restarts);
}

/* ---- Before it ---- */

static tgl_vertex corner_of(const tgl_style *style, const tgl_vertex *vertices, uint32_t word,
                            uint32_t corner)
{
    tgl_vertex own = vertices[word >> 8 * corner & 0xff];
    if (style->pipeline.flat) {
        const float4 *first = vertices[word & 0xff].values;
        copy_bytes(&own.values[COLOR], &first[COLOR], 2 * sizeof(float4));
        copy_bytes(&own.values[BACK_COLOR], &first[BACK_COLOR], 2 * sizeof(float4));
    }
    const bool is_flagged = !(word & HEEDS_EDGE_FLAGS) || own.values[EDGE_FLAG][0] != 0;
    own.values[EDGE_FLAG][0] = is_flagged && (word >> (24 + corner) & 1);
    return own;
}

/* Positive if it is anticlockwise on the screen. This holds before clipping too. */
static double turn_of(const tgl_vertex *vertices, uint32_t word)
{
    const float4 a = vertices[word & 0xff].values[POSITION];
    const float4 b = vertices[word >> 8 & 0xff].values[POSITION] - a,
                 c = vertices[word >> 16 & 0xff].values[POSITION] - a;
    return a[0] * ((double)b[1] * c[3] - (double)b[3] * c[1]) -
           a[1] * ((double)b[0] * c[3] - (double)b[3] * c[0]) +
           a[3] * ((double)b[0] * c[1] - (double)b[1] * c[0]);
}

/* Of the program's polygon that begins with these words, as far as the meshlet has it. */
static double turn_of_polygon(const tgl_vertex *vertices, const uint32_t *words,
                              const uint32_t *end)
{
    double sum = turn_of(vertices, *words);
    while (++words < end && !(*words & RESTARTS_STIPPLE))
        sum += turn_of(vertices, *words);
    return sum;
}

/* A triangle with no area to speak of faces the way that the rest of its polygon does. */
static uint32_t side_of(double own_turn, double polygon_turn)
{
    const double turn =
        __builtin_fabs(own_turn) < 1e-4 * __builtin_fabs(polygon_turn) ? polygon_turn : own_turn;
    return (gl->state.polygon.front == GL_CCW ? turn > 0 : turn < 0) ? FRONT : BACK;
}

static void walk_triangle(const tgl_style *style, const tgl_vertex *vertices, uint32_t word,
                          uint32_t side)
{
    const GLenum mode = gl->state.polygon.modes[side];
    const bool is_drawn_whole = mode == GL_FILL && gl->render_mode == GL_RENDER;
    tgl_polygon polygon;
    polygon.count = 3;
    for (uint32_t i = 0; i < 3; i++) {
        /* The first corner is mostly the program's last, and an outline has to start at its first.
         */
        tgl_vertex *corner = &polygon.corners[i];
        *corner = corner_of(style, vertices, word, is_drawn_whole ? i : (i + 1) % 3);
        if (side == BACK && style->shading.is_lit && style->shading.lighting.is_two_sided)
            copy_bytes(&corner->values[COLOR], &corner->values[BACK_COLOR], 2 * sizeof(float4));
    }

    /* The renderer clips a filled one, so that it has the very depths that it would have otherwise.
     */
    if (is_drawn_whole)
        tgl_emit(FROM_POLYGON, polygon.corners, 3, NULL);
    else if (tgl_clip_polygon(style, &polygon))
        finish_polygon(&polygon, mode, word & RESTARTS_STIPPLE);
}

static void walk_meshlet(const tgl_style *style, tsr_primitive primitive,
                         const tgl_vertex *vertices, const uint32_t *words, uint32_t count)
{
    double polygon_turn = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t word = words[i];
        const bool restarts = word & RESTARTS_STIPPLE;
        if (restarts)
            gl->stipple_count = 0;
        if (primitive == TSR_PRIMITIVE_POINTS) {
            if (tgl_clip_point(style, &vertices[word & 0xff]))
                finish_point(&vertices[word & 0xff]);
        } else if (primitive == TSR_PRIMITIVE_LINES) {
            tgl_vertex ends[2] = {corner_of(style, vertices, word, 1),
                                  corner_of(style, vertices, word, 0)};
            if (tgl_clip_line(style, ends))
                finish_line(ends, restarts);
        } else {
            if (restarts || i == 0)
                polygon_turn = turn_of_polygon(vertices, words + i, words + count);
            const uint32_t side = side_of(turn_of(vertices, word), polygon_turn);
            if (!is_culled(side))
                walk_triangle(style, vertices, word, side);
        }
    }
}

static void load_vertex(const tgl_mesh *mesh, uint32_t index, float4 *attributes)
{
    FOR_EACH_BIT(attribute, mesh->streamed) {
        attributes[attribute] = DEFAULT_COMPONENTS;
        for (size_t c = 0; c < mesh->sizes[attribute]; c++)
            attributes[attribute][c] = mesh->streams[attribute][c * mesh->stream_length + index];
    }
}

void tgl_walk(const tgl_mesh *mesh)
{
    tgl_vertex_stage stage;
    if (!tgl_prepare_vertex_stage(&stage))
        return;
    tgl_vertex vertices[TSR_MESHLET_VERTICES];
    for (const tsr_meshlet *meshlet = mesh->meshlets;
         meshlet < mesh->meshlets + mesh->meshlet_count; meshlet++) {
        for (uint32_t i = 0; i < meshlet->vertex_count; i++) {
            load_vertex(mesh, meshlet->first_vertex + i, stage.uniforms.constants);
            vertices[i] = tgl_shade_vertex(&stage);
        }
        walk_meshlet(&stage.style, mesh->primitive, vertices, mesh->words + meshlet->first_triangle,
                     meshlet->triangle_count);
    }
    tgl_end_emitting(NULL, NULL);
}
