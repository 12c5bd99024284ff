/* Evaluators' maps and grids. */
#include "../execute/evaluate.h"
#include "api.h"

/* ---- Maps ---- */

static tgl_map *map_named(GLenum name)
{
    if (name - GL_MAP1_COLOR_4 < MAPS)
        return &gl->maps[0][name - GL_MAP1_COLOR_4];
    return name - GL_MAP2_COLOR_4 < MAPS ? &gl->maps[1][name - GL_MAP2_COLOR_4] : NULL;
}

/* Both ranges of names begin at a multiple of 16. */
static uint32_t index_of_map(GLenum name)
{
    return name % 16;
}

static void store_map(GLenum name, GLint u_order, GLint v_order, GLfloat u1, GLfloat u2, GLfloat v1,
                      GLfloat v2, const void *points)
{
    const size_t size = (size_t)u_order * (size_t)v_order * sizeof(float4);
    if (RECORDED_WITH(points, size, store_map, name, u_order, v_order, u1, u2, v1, v2) ||
        !is_ready())
        return;
    float4 *copy = tgl_allocate(size);
    if (!copy)
        return;
    tgl_map *map = map_named(name);
    tgl_release(map->points);
    *map = (tgl_map){{u_order, v_order}, {u1, u2, v1, v2}, copy_bytes(copy, points, size)};
}

typedef struct map_axis {
    double from, to;
    GLint stride, order;
} map_axis;

static bool is_axis(map_axis axis, GLint size)
{
    return axis.from != axis.to && axis.stride >= size && axis.order >= 1 &&
           axis.order <= MOST_MAP_ORDER;
}

static void define_map(GLenum name, GLenum first_name, map_axis u, map_axis v, GLenum type,
                       const void *points)
{
    if (!is_ready() || !valid_when_run(name - first_name < MAPS, GL_INVALID_ENUM))
        return;
    const GLint size = tgl_map_sizes[index_of_map(name)];
    if (!valid_when_run(is_axis(u, size) && is_axis(v, size) && points, GL_INVALID_VALUE))
        return;
    float4 *tight = tgl_allocate((size_t)u.order * (size_t)v.order * sizeof *tight);
    if (!tight)
        return;
    const tgl_array array = {points, size_of_type(type), type, (uint32_t)size, 1, SIZE_MAX};
    for (GLint i = 0; i < u.order * v.order; i++)
        tight[i] = array_element(&array, (size_t)(i / v.order) * (size_t)u.stride +
                                             (size_t)(i % v.order) * (size_t)v.stride);
    store_map(name, u.order, v.order, (float)u.from, (float)u.to, (float)v.from, (float)v.to,
              tight);
    tgl_release(tight);
}

static const map_axis no_axis = {0, 1, 4, 1};

void glMap1f(GLenum target, GLfloat u1, GLfloat u2, GLint stride, GLint order,
             const GLfloat *points)
{
    define_map(target, GL_MAP1_COLOR_4, (map_axis){u1, u2, stride, order}, no_axis, GL_FLOAT,
               points);
}

void glMap2f(GLenum target, GLfloat u1, GLfloat u2, GLint ustride, GLint uorder, GLfloat v1,
             GLfloat v2, GLint vstride, GLint vorder, const GLfloat *points)
{
    define_map(target, GL_MAP2_COLOR_4, (map_axis){u1, u2, ustride, uorder},
               (map_axis){v1, v2, vstride, vorder}, GL_FLOAT, points);
}

void glMap1d(GLenum target, GLdouble u1, GLdouble u2, GLint stride, GLint order,
             const GLdouble *points)
{
    define_map(target, GL_MAP1_COLOR_4, (map_axis){u1, u2, stride, order}, no_axis, GL_DOUBLE,
               points);
}

void glMap2d(GLenum target, GLdouble u1, GLdouble u2, GLint ustride, GLint uorder, GLdouble v1,
             GLdouble v2, GLint vstride, GLint vorder, const GLdouble *points)
{
    define_map(target, GL_MAP2_COLOR_4, (map_axis){u1, u2, ustride, uorder},
               (map_axis){v1, v2, vstride, vorder}, GL_DOUBLE, points);
}

static void get_map(GLenum name, GLenum query, GLenum type, void *out)
{
    const tgl_map *map = map_named(name);
    if (!is_ready() || !valid_enum(map && IS_AMONG(query, GL_COEFF, GL_ORDER, GL_DOMAIN)))
        return;
    const size_t dimensions = name < GL_MAP2_COLOR_4 ? 1 : 2,
                 size = tgl_map_sizes[index_of_map(name)];
    const size_t count = query == GL_ORDER    ? dimensions
                         : query == GL_DOMAIN ? 2 * dimensions
                                              : size * (size_t)(map->orders[0] * map->orders[1]);
    for (size_t i = 0; i < count; i++) {
        double value;
        if (query == GL_COEFF)
            value = (map->points ? map->points[i / size]
                                 : tgl_first_point(index_of_map(name)))[i % size];
        else
            value = query == GL_ORDER ? (float)map->orders[i] : map->domain[i];
        store_number(type, out, i, type == GL_INT ? round_to_int(value) : value);
    }
}

void glGetMapiv(GLenum target, GLenum query, GLint *v)
{
    get_map(target, query, GL_INT, v);
}

void glGetMapfv(GLenum target, GLenum query, GLfloat *v)
{
    get_map(target, query, GL_FLOAT, v);
}

void glGetMapdv(GLenum target, GLenum query, GLdouble *v)
{
    get_map(target, query, GL_DOUBLE, v);
}

/* ---- Single points ---- */

void glEvalCoord1f(GLfloat u)
{
    if (!RECORDED(glEvalCoord1f, u))
        tgl_evaluate(1, u, 0);
}

void glEvalCoord2f(GLfloat u, GLfloat v)
{
    if (!RECORDED(glEvalCoord2f, u, v))
        tgl_evaluate(2, u, v);
}

void glEvalCoord1d(GLdouble u)
{
    glEvalCoord1f((float)u);
}

void glEvalCoord1fv(const GLfloat *u)
{
    glEvalCoord1f(u[0]);
}

void glEvalCoord1dv(const GLdouble *u)
{
    glEvalCoord1f((float)u[0]);
}

void glEvalCoord2d(GLdouble u, GLdouble v)
{
    glEvalCoord2f((float)u, (float)v);
}

void glEvalCoord2fv(const GLfloat *u)
{
    glEvalCoord2f(u[0], u[1]);
}

void glEvalCoord2dv(const GLdouble *u)
{
    glEvalCoord2f((float)u[0], (float)u[1]);
}

/* ---- Grids ---- */

void glMapGrid1d(GLint un, GLdouble u1, GLdouble u2)
{
    if (RECORDED(glMapGrid1d, un, u1, u2) || !is_ready() || !valid_value(un > 0))
        return;
    gl->state.grid.segments1 = un;
    copy_bytes(gl->state.grid.domain1, (float[]){(float)u1, (float)u2}, sizeof(float[2]));
}

void glMapGrid2d(GLint un, GLdouble u1, GLdouble u2, GLint vn, GLdouble v1, GLdouble v2)
{
    if (RECORDED(glMapGrid2d, un, u1, u2, vn, v1, v2) || !is_ready() ||
        !valid_value(un > 0 && vn > 0))
        return;
    copy_bytes(gl->state.grid.segments2, (GLint[]){un, vn}, sizeof(GLint[2]));
    copy_bytes(gl->state.grid.domain2, (float[]){(float)u1, (float)u2, (float)v1, (float)v2},
               sizeof(float[4]));
}

void glMapGrid1f(GLint un, GLfloat u1, GLfloat u2)
{
    glMapGrid1d(un, u1, u2);
}

void glMapGrid2f(GLint un, GLfloat u1, GLfloat u2, GLint vn, GLfloat v1, GLfloat v2)
{
    glMapGrid2d(un, u1, u2, vn, v1, v2);
}

/* The last is exactly the domain's end, so that neighbouring patches meet. */
static float on_grid(const float domain[2], GLint segments, int64_t index)
{
    return index == segments
               ? domain[1]
               : domain[0] + (float)index * ((domain[1] - domain[0]) / (float)segments);
}

static void evaluate_at(uint32_t dimensions, int64_t i, int64_t j)
{
    const float *domain = gl->state.grid.domain2;
    const GLint *segments = gl->state.grid.segments2;
    if (dimensions == 1)
        tgl_evaluate(1, on_grid(gl->state.grid.domain1, gl->state.grid.segments1, i), 0);
    else
        tgl_evaluate(2, on_grid(domain, segments[0], i), on_grid(domain + 2, segments[1], j));
}

void glEvalPoint1(GLint i)
{
    if (!RECORDED(glEvalPoint1, i))
        evaluate_at(1, i, 0);
}

void glEvalPoint2(GLint i, GLint j)
{
    if (!RECORDED(glEvalPoint2, i, j))
        evaluate_at(2, i, j);
}

/* One primitive, of the points from i1, j1 to i2, j2, with j the quicker to change. */
static void evaluate_block(GLenum mode, uint32_t dimensions, int64_t i1, int64_t i2, int64_t j1,
                           int64_t j2)
{
    tgl_begin(mode, false);
    for (int64_t i = i1; i <= i2; i++) {
        for (int64_t j = j1; j <= j2; j++)
            evaluate_at(dimensions, i, j);
    }
    tgl_end();
}

void glEvalMesh1(GLenum mode, GLint i1, GLint i2)
{
    if (!RECORDED(glEvalMesh1, mode, i1, i2) && is_ready() &&
        valid_enum(mode == GL_POINT || mode == GL_LINE))
        evaluate_block(mode == GL_POINT ? GL_POINTS : GL_LINE_STRIP, 1, i1, i2, 0, 0);
}

void glEvalMesh2(GLenum mode, GLint i1, GLint i2, GLint j1, GLint j2)
{
    if (RECORDED(glEvalMesh2, mode, i1, i2, j1, j2) || !is_ready() ||
        !valid_enum(IS_AMONG(mode, GL_POINT, GL_LINE, GL_FILL)))
        return;
    const int64_t height = mode == GL_FILL;
    for (int64_t j = j1; j + height <= j2; j++)
        evaluate_block(mode == GL_FILL   ? GL_QUAD_STRIP
                       : mode == GL_LINE ? GL_LINE_STRIP
                                         : GL_POINTS,
                       2, i1, i2, j, j + height);
    for (int64_t i = i1; mode == GL_LINE && i <= i2; i++)
        evaluate_block(GL_LINE_STRIP, 2, i, i, j1, j2);
}
