#include "shapes.h"

#include "core/fail.h"
#include "core/memory.h"

#define WHITE 0xffffffffu
#define PATCH 7 /* 7 x 7 cells have 64 vertices: one meshlet. */

/* ---- The builder ---- */

static void *grow(void *array, size_t element_size, uint32_t count, uint32_t *capacity,
                  uint32_t extra)
{
    if (count + extra <= *capacity)
        return array;
    *capacity = count + extra > 2 * *capacity ? count + extra : 2 * *capacity;
    void *larger = memory_allocate(*capacity * element_size);
    if (count > 0)
        __builtin_memcpy(larger, array, count * element_size);
    return larger;
}

static void reserve(shape_builder *builder, uint32_t vertices, uint32_t triangles)
{
    builder->vertices = grow(builder->vertices, sizeof(shape_vertex), builder->vertex_count,
                             &builder->vertex_capacity, vertices);
    builder->indices = grow(builder->indices, sizeof(uint32_t), builder->index_count,
                            &builder->index_capacity, 3 * triangles);
}

/* By the cofactor matrix, which keeps normals upright under unequal scaling. */
static tsr_vec3 transform_normal(const tsr_mat4 *transform, tsr_vec3 normal)
{
    const float *m = transform->m;
    tsr_vec3 x = {m[0], m[1], m[2]};
    tsr_vec3 y = {m[4], m[5], m[6]};
    tsr_vec3 z = {m[8], m[9], m[10]};
    tsr_vec3 sum = tsr_vec3_scale(tsr_vec3_cross(y, z), normal.x);
    sum = tsr_vec3_add(sum, tsr_vec3_scale(tsr_vec3_cross(z, x), normal.y));
    return tsr_vec3_add(sum, tsr_vec3_scale(tsr_vec3_cross(x, y), normal.z));
}

static void add_vertex(shape_builder *builder, shape_vertex vertex)
{
    if (builder->transform) {
        vertex.position = tsr_mat4_point(*builder->transform, vertex.position);
        vertex.normal = transform_normal(builder->transform, vertex.normal);
    }
    vertex.normal = tsr_vec3_normalize(vertex.normal);
    if (!vertex.color)
        vertex.color = builder->color ? builder->color : WHITE;
    builder->vertices[builder->vertex_count++] = vertex;
}

static void add_triangle(shape_builder *builder, uint32_t a, uint32_t b, uint32_t c)
{
    builder->indices[builder->index_count++] = a;
    builder->indices[builder->index_count++] = b;
    builder->indices[builder->index_count++] = c;
}

tsr_mesh shape_view(const shape_builder *builder)
{
    const shape_vertex *first = builder->vertices;
    tsr_mesh mesh = {
        .positions = {.data = &first->position, .stride = sizeof *first},
        .normals = {.data = &first->normal, .stride = sizeof *first},
        .uvs = {.data = &first->u, .stride = sizeof *first},
        .vertex_count = builder->vertex_count,
        .indices = builder->indices,
        .index_count = builder->index_count,
    };
    for (uint32_t i = 0; i < builder->vertex_count && !mesh.colors.data; i++)
        if (first[i].color != WHITE)
            mesh.colors = (tsr_attribute){.data = &first->color, .stride = sizeof *first};
    return mesh;
}

const tsr_mesh *shape_pack(shape_builder *builder)
{
    tsr_mesh plain = shape_view(builder);
    size_t size = tsr_mesh_pack_size(&plain);
    tsr_mesh *packed = memory_allocate(sizeof *packed + size);
    tsr_status status = tsr_mesh_pack(packed, packed + 1, size, &plain);
    if (status != TSR_OK)
        fail("cannot pack a procedural mesh: %s", tsr_status_text(status));
    builder->vertex_count = builder->index_count = 0;
    return packed;
}

/* ---- Flat faces ---- */

static void add_polygon(shape_builder *builder, const tsr_vec3 *corners, uint32_t count)
{
    static const float uvs[4][2] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
    tsr_vec3 normal =
        tsr_vec3_cross(tsr_vec3_sub(corners[1], corners[0]), tsr_vec3_sub(corners[2], corners[0]));
    uint32_t first = builder->vertex_count;

    reserve(builder, count, count - 2);
    for (uint32_t i = 0; i < count; i++)
        add_vertex(builder, (shape_vertex){corners[i], normal, uvs[i][0], uvs[i][1], 0});
    for (uint32_t i = 2; i < count; i++)
        add_triangle(builder, first, first + i - 1, first + i);
}

void shape_triangle(shape_builder *builder, tsr_vec3 a, tsr_vec3 b, tsr_vec3 c)
{
    add_polygon(builder, (tsr_vec3[]){a, b, c}, 3);
}

void shape_quad(shape_builder *builder, tsr_vec3 a, tsr_vec3 b, tsr_vec3 c, tsr_vec3 d)
{
    add_polygon(builder, (tsr_vec3[]){a, b, c, d}, 4);
}

void shape_box(shape_builder *builder, tsr_vec3 size)
{
    /* Bits 0, 1 and 2 of a corner's number say whether it is on the +X, +Y and +Z side. */
    static const uint8_t faces[6][4] = {{4, 5, 7, 6}, {5, 1, 3, 7}, {1, 0, 2, 3},
                                        {0, 4, 6, 2}, {6, 7, 3, 2}, {0, 1, 5, 4}};
    tsr_vec3 half = tsr_vec3_scale(size, 0.5f);
    tsr_vec3 corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] = (tsr_vec3){i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y,
                                i & 4 ? half.z : -half.z};
    for (int i = 0; i < 6; i++)
        shape_quad(builder, corners[faces[i][0]], corners[faces[i][1]], corners[faces[i][2]],
                   corners[faces[i][3]]);
}

/* ---- Curved surfaces ---- */

static shape_vertex evaluate(shape_function *function, const void *parameters, float u, float v)
{
    shape_vertex vertex = {.u = u, .v = v};
    function(&vertex, u, v, parameters);
    return vertex;
}

static tsr_vec3 estimate_normal(shape_function *function, const void *parameters, float u, float v)
{
    const float step = 1.0f / 2048;
    v = v < 2 * step ? 2 * step : v > 1 - 2 * step ? 1 - 2 * step : v; /* A pole has no tangent. */
    tsr_vec3 right = tsr_vec3_sub(evaluate(function, parameters, u + step, v).position,
                                  evaluate(function, parameters, u - step, v).position);
    tsr_vec3 up = tsr_vec3_sub(evaluate(function, parameters, u, v - step).position,
                               evaluate(function, parameters, u, v + step).position);
    return tsr_vec3_cross(tsr_vec3_normalize(right), tsr_vec3_normalize(up));
}

void shape_surface(shape_builder *builder, shape_function *function, const void *parameters,
                   uint32_t columns, uint32_t rows)
{
    uint32_t first = builder->vertex_count;
    uint32_t stride = columns + 1;

    reserve(builder, stride * (rows + 1), 2 * columns * rows);
    for (uint32_t row = 0; row <= rows; row++) {
        for (uint32_t column = 0; column <= columns; column++) {
            float u = (float)column / (float)columns;
            float v = (float)row / (float)rows;
            shape_vertex vertex = evaluate(function, parameters, u, v);
            if (tsr_vec3_dot(vertex.normal, vertex.normal) == 0)
                vertex.normal = estimate_normal(function, parameters, u, v);
            add_vertex(builder, vertex);
        }
    }

    for (uint32_t top = 0; top < rows; top += PATCH) {
        for (uint32_t left = 0; left < columns; left += PATCH) {
            for (uint32_t row = top; row < top + PATCH && row < rows; row++) {
                for (uint32_t column = left; column < left + PATCH && column < columns; column++) {
                    uint32_t corner = first + row * stride + column;
                    add_triangle(builder, corner, corner + stride, corner + 1);
                    add_triangle(builder, corner + 1, corner + stride, corner + stride + 1);
                }
            }
        }
    }
}

tsr_vec3 shape_circle(float turns)
{
    float angle = 2 * TSR_PI * (turns - tsr_floor(turns));
    return (tsr_vec3){tsr_sin(angle), 0, tsr_cos(angle)};
}

/* A level unit vector, raised `turns` of a circle towards +Y. */
static tsr_vec3 raise(tsr_vec3 level, float turns)
{
    tsr_vec3 tilt = shape_circle(turns);
    return (tsr_vec3){level.x * tilt.z, tilt.x, level.z * tilt.z};
}

static void grid_point(shape_vertex *vertex, float u, float v, const void *parameters)
{
    const tsr_vec3 *size = parameters;
    vertex->position = (tsr_vec3){(u - 0.5f) * size->x, 0, (v - 0.5f) * size->z};
    vertex->normal = (tsr_vec3){0, 1, 0};
}

void shape_grid(shape_builder *builder, float width, float depth, uint32_t columns, uint32_t rows)
{
    shape_surface(builder, grid_point, &(tsr_vec3){width, 0, depth}, columns, rows);
}

static void sphere_point(shape_vertex *vertex, float u, float v, const void *parameters)
{
    const float *radius = parameters;
    vertex->normal = raise(shape_circle(u), 0.25f - 0.5f * v);
    vertex->position = tsr_vec3_scale(vertex->normal, *radius);
}

void shape_sphere(shape_builder *builder, float radius, uint32_t segments, uint32_t rings)
{
    shape_surface(builder, sphere_point, &radius, segments, rings);
}

/* What a straight line sweeps out as it turns about the Y axis. */
typedef struct sweep {
    float from_radius, from_y, to_radius, to_y;
} sweep;

static void sweep_point(shape_vertex *vertex, float u, float v, const void *parameters)
{
    const sweep *line = parameters;
    tsr_vec3 out = shape_circle(u);
    vertex->position = tsr_vec3_scale(out, (1 - v) * line->from_radius + v * line->to_radius);
    vertex->position.y = (1 - v) * line->from_y + v * line->to_y;
    vertex->normal = tsr_vec3_scale(out, line->from_y - line->to_y);
    vertex->normal.y = line->to_radius - line->from_radius;
}

void shape_cylinder(shape_builder *builder, float bottom_radius, float top_radius, float height,
                    uint32_t segments)
{
    float top = height / 2;
    if (top_radius > 0)
        shape_surface(builder, sweep_point, &(sweep){0, top, top_radius, top}, segments, 1);
    shape_surface(builder, sweep_point, &(sweep){top_radius, top, bottom_radius, -top}, segments,
                  1);
    if (bottom_radius > 0)
        shape_surface(builder, sweep_point, &(sweep){bottom_radius, -top, 0, -top}, segments, 1);
}

typedef struct tube {
    float radius, tube_radius;
    float p, q;
} tube;

static void torus_point(shape_vertex *vertex, float u, float v, const void *parameters)
{
    const tube *torus = parameters;
    tsr_vec3 out = shape_circle(u);
    vertex->normal = raise(out, 1 - v);
    vertex->position = tsr_vec3_add(tsr_vec3_scale(out, torus->radius),
                                    tsr_vec3_scale(vertex->normal, torus->tube_radius));
}

void shape_torus(shape_builder *builder, float radius, float tube_radius, uint32_t segments,
                 uint32_t sides)
{
    shape_surface(builder, torus_point, &(tube){.radius = radius, .tube_radius = tube_radius},
                  segments, sides);
}

/* The knot lies on a torus, whose normal gives the tube a frame that closes without a twist. */
static void knot_point(shape_vertex *vertex, float u, float v, const void *parameters)
{
    const tube *knot = parameters;
    const float girth = 0.45f;
    tsr_vec3 out = shape_circle(knot->p * u);
    tsr_vec3 away = raise(out, knot->q * u);
    tsr_vec3 centre = tsr_vec3_add(out, tsr_vec3_scale(away, girth));

    tsr_vec3 round_axis = tsr_vec3_cross((tsr_vec3){0, knot->p, 0}, centre);
    tsr_vec3 level = tsr_vec3_cross((tsr_vec3){0, 1, 0}, out);
    tsr_vec3 through_hole = tsr_vec3_scale(tsr_vec3_cross(away, level), knot->q * girth);
    tsr_vec3 along = tsr_vec3_normalize(tsr_vec3_add(round_axis, through_hole));

    tsr_vec3 side = shape_circle(v);
    vertex->normal = tsr_vec3_add(tsr_vec3_scale(away, side.z),
                                  tsr_vec3_scale(tsr_vec3_cross(along, away), side.x));
    vertex->position = tsr_vec3_add(tsr_vec3_scale(centre, knot->radius),
                                    tsr_vec3_scale(vertex->normal, knot->tube_radius));
}

void shape_knot(shape_builder *builder, uint32_t p, uint32_t q, float radius, float tube_radius,
                uint32_t segments, uint32_t sides)
{
    shape_surface(builder, knot_point, &(tube){radius, tube_radius, (float)p, (float)q}, segments,
                  sides);
}

tsr_mat4 shape_place(tsr_vec3 position, tsr_vec3 axis, float radians, tsr_vec3 scale)
{
    tsr_mat4 turned = tsr_mat4_multiply(tsr_mat4_rotation(axis, radians), tsr_mat4_scaling(scale));
    return tsr_mat4_multiply(tsr_mat4_translation(position), turned);
}
