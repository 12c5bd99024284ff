/* Every shape is a few sheets: grids of cells, each bent by a function of u and v. */
#include <tessera/shapes.h>

#include "../base/base.h"

#define MOST_CELLS 4096
#define PATCH 7 /* 7 x 7 cells have 64 vertices: one meshlet. */
#define WHITE 0xffffffffu

/* ---- The sheets ---- */

/* The point of the level unit circle `turns` anticlockwise from +Z. Whole turns close exactly. */
static tsr_vec3 circle(float turns)
{
    const float angle = 2 * TSR_PI * (turns - tsr_floor(turns));
    return (tsr_vec3){tsr_sin(angle), 0, tsr_cos(angle)};
}

/* A level unit vector, raised `turns` of a circle towards +Y. */
static tsr_vec3 raised(tsr_vec3 level, float turns)
{
    const tsr_vec3 tilt = circle(turns);
    return (tsr_vec3){level.x * tilt.z, tilt.x, level.z * tilt.z};
}

/* A rectangle of the shape's size, `out` of that size from the middle along its normal. */
static void flat_point(tsr_shape_vertex *vertex, const tsr_shape *shape, size_t face, float out)
{
    static const tsr_vec3 normals[6] = {{0, 0, 1},  {1, 0, 0}, {0, 0, -1},
                                        {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}};
    static const tsr_vec3 rights[6] = {{1, 0, 0}, {0, 0, -1}, {-1, 0, 0},
                                       {0, 0, 1}, {1, 0, 0},  {1, 0, 0}};
    const tsr_vec3 down = tsr_vec3_cross(rights[face], normals[face]);
    const tsr_vec3 p = tsr_vec3_add(tsr_vec3_add(tsr_vec3_scale(rights[face], vertex->u - 0.5f),
                                                 tsr_vec3_scale(down, vertex->v - 0.5f)),
                                    tsr_vec3_scale(normals[face], out));
    vertex->position = (tsr_vec3){p.x * shape->size.x, p.y * shape->size.y, p.z * shape->size.z};
    vertex->normal = normals[face];
}

/* What a line sweeps out as it turns about the Y axis: the side, then the caps that have a size. */
static void cylinder_point(tsr_shape_vertex *vertex, const tsr_shape *shape, size_t sheet)
{
    const float top = shape->size.y / 2, v = vertex->v;
    const float radii[4] = {0, shape->second_radius, shape->radius, 0},
                heights[4] = {top, top, -top, -top};
    const size_t from = sheet + (shape->second_radius == 0), to = from + 1;
    const tsr_vec3 out = circle(vertex->u);
    vertex->position = tsr_vec3_scale(out, (1 - v) * radii[from] + v * radii[to]);
    vertex->position.y = (1 - v) * heights[from] + v * heights[to];
    vertex->normal = tsr_vec3_scale(out, heights[from] - heights[to]);
    vertex->normal.y = radii[to] - radii[from];
}

static tsr_shape_vertex point_of(const tsr_shape *shape, size_t sheet, float u, float v)
{
    tsr_shape_vertex vertex = {.u = u, .v = v};
    switch (shape->kind) {
    case TSR_SHAPE_BOX:
        flat_point(&vertex, shape, sheet, 0.5f);
        break;
    case TSR_SHAPE_QUAD:
    case TSR_SHAPE_GRID:
        flat_point(&vertex, shape, shape->kind == TSR_SHAPE_QUAD ? 0 : 4, 0);
        break;
    case TSR_SHAPE_SPHERE:
        vertex.normal = raised(circle(u), 0.25f - 0.5f * v);
        vertex.position = tsr_vec3_scale(vertex.normal, shape->radius);
        break;
    case TSR_SHAPE_CYLINDER:
        cylinder_point(&vertex, shape, sheet);
        break;
    case TSR_SHAPE_TORUS:
        vertex.normal = raised(circle(u), 1 - v);
        vertex.position = tsr_vec3_add(tsr_vec3_scale(circle(u), shape->radius),
                                       tsr_vec3_scale(vertex.normal, shape->second_radius));
        break;
    default:
        shape->function(&vertex, u, v, shape->parameters);
    }
    return vertex;
}

static tsr_vec3 estimate_normal(const tsr_shape *shape, size_t sheet, float u, float v)
{
    const float step = 1.0f / 2048;
    v = MIN(MAX(v, 2 * step), 1 - 2 * step); /* A pole has no tangent. */
    const tsr_vec3 right = tsr_vec3_sub(point_of(shape, sheet, u + step, v).position,
                                        point_of(shape, sheet, u - step, v).position);
    const tsr_vec3 up = tsr_vec3_sub(point_of(shape, sheet, u, v - step).position,
                                     point_of(shape, sheet, u, v + step).position);
    return tsr_vec3_cross(tsr_vec3_normalize(right), tsr_vec3_normalize(up));
}

/* ---- Their meshes ---- */

typedef struct layout {
    uint32_t sheets, columns, rows; /* No sheets: the shape is not valid. */
    size_t vertex_count, index_count;
} layout;

static layout layout_of(const tsr_shape *shape)
{
    if (!shape || (unsigned)shape->kind > TSR_SHAPE_SURFACE || shape->columns > MOST_CELLS ||
        shape->rows > MOST_CELLS || (shape->kind == TSR_SHAPE_SURFACE && !shape->function))
        return (layout){0};
    const bool flat = shape->kind <= TSR_SHAPE_GRID, cylinder = shape->kind == TSR_SHAPE_CYLINDER;
    layout plan = {
        .sheets = shape->kind == TSR_SHAPE_BOX ? 6 : 1,
        .columns = shape->columns ? shape->columns
                   : flat         ? 1
                                  : 28,
        .rows = shape->rows        ? shape->rows
                : flat || cylinder ? 1
                                   : 14,
    };
    if (cylinder)
        plan.sheets += (shape->radius != 0) + (shape->second_radius != 0);
    plan.vertex_count = (size_t)plan.sheets * (plan.columns + 1) * (plan.rows + 1);
    plan.index_count = (size_t)plan.sheets * plan.columns * plan.rows * 6;
    return plan;
}

size_t tsr_shape_size(const tsr_shape *shape)
{
    const layout plan = layout_of(shape);
    return plan.vertex_count * sizeof(tsr_shape_vertex) + plan.index_count * sizeof(uint32_t);
}

static tsr_shape_vertex *write_vertices(tsr_shape_vertex *out, const tsr_shape *shape, layout plan,
                                        size_t sheet)
{
    for (uint32_t row = 0; row <= plan.rows; row++) {
        for (uint32_t column = 0; column <= plan.columns; column++, out++) {
            const float u = (float)column / (float)plan.columns, v = (float)row / (float)plan.rows;
            *out = point_of(shape, sheet, u, v);
            if (tsr_vec3_dot(out->normal, out->normal) == 0)
                out->normal = estimate_normal(shape, sheet, u, v);
            out->normal = tsr_vec3_normalize(out->normal);
            out->color = out->color ? out->color : WHITE;
        }
    }
    return out;
}

static uint32_t *write_indices(uint32_t *out, layout plan, uint32_t first)
{
    const uint32_t stride = plan.columns + 1, across = divide_up(plan.columns, PATCH);
    for (uint32_t patch = 0; patch < across * divide_up(plan.rows, PATCH); patch++) {
        const uint32_t top = patch / across * PATCH, left = patch % across * PATCH;
        for (uint32_t row = top; row < MIN(top + PATCH, plan.rows); row++) {
            for (uint32_t column = left; column < MIN(left + PATCH, plan.columns); column++) {
                const uint32_t a = first + row * stride + column, b = a + stride;
                const uint32_t corners[6] = {a, b, a + 1, a + 1, b, b + 1};
                copy_bytes(out, corners, sizeof corners);
                out += 6;
            }
        }
    }
    return out;
}

tsr_status tsr_shape_init(tsr_mesh *mesh, void *memory, size_t size, const tsr_shape *shape)
{
    const layout plan = layout_of(shape);
    if (!mesh || !memory || !shape)
        return TSR_ERROR_NULL_ARGUMENT;
    if (!plan.sheets || (uintptr_t)memory % 4)
        return TSR_ERROR_BAD_MESH;
    if (size < tsr_shape_size(shape))
        return TSR_ERROR_MEMORY_TOO_SMALL;

    tsr_shape_vertex *first = memory, *end = first;
    uint32_t *indices = (uint32_t *)(first + plan.vertex_count), *next = indices;
    for (size_t sheet = 0; sheet < plan.sheets; sheet++) {
        next = write_indices(next, plan, (uint32_t)(end - first));
        end = write_vertices(end, shape, plan, sheet);
    }
    *mesh = (tsr_mesh){
        .positions = {&first->position, .stride = sizeof *first},
        .normals = {&first->normal, sizeof *first, .faceted = shape->kind <= TSR_SHAPE_GRID},
        .uvs = {&first->u, .stride = sizeof *first},
        .vertex_count = (uint32_t)plan.vertex_count,
        .indices = indices,
        .index_count = (uint32_t)plan.index_count,
        .bounds = {first->position, first->position},
    };
    for (const tsr_shape_vertex *vertex = first; vertex < end; vertex++) {
        const tsr_vec3 p = vertex->position, low = mesh->bounds.min, high = mesh->bounds.max;
        mesh->bounds = (tsr_bounds){{MIN(low.x, p.x), MIN(low.y, p.y), MIN(low.z, p.z)},
                                    {MAX(high.x, p.x), MAX(high.y, p.y), MAX(high.z, p.z)}};
        if (vertex->color != WHITE)
            mesh->colors = (tsr_attribute){&first->color, .stride = sizeof *first};
    }
    return TSR_OK;
}
