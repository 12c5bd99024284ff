#include "shapes.h"

#include "core/fail.h"
#include "core/memory.h"

#define WHITE 0xffffffffu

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
    if (!vertex.color || vertex.color == WHITE)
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

/* ---- The library's shapes ---- */

/* The shape is made in the spare end of the vertex array, and each vertex then added in its place.
 */
static void add_shape(shape_builder *builder, tsr_shape shape)
{
    size_t size = tsr_shape_size(&shape);
    reserve(builder, (uint32_t)(size / sizeof(shape_vertex) + 1), 0);
    tsr_mesh mesh;
    uint32_t first = builder->vertex_count;
    tsr_status status = tsr_shape_init(&mesh, &builder->vertices[first], size, &shape);
    if (status != TSR_OK)
        fail("cannot make a shape: %s", tsr_status_text(status));

    reserve(builder, 0, mesh.index_count / 3);
    for (uint32_t i = 0; i < mesh.index_count; i++)
        builder->indices[builder->index_count++] = first + mesh.indices[i];
    for (uint32_t i = 0; i < mesh.vertex_count; i++)
        add_vertex(builder, builder->vertices[first + i]);
}

void shape_box(shape_builder *builder, tsr_vec3 size)
{
    add_shape(builder, (tsr_shape){TSR_SHAPE_BOX, .size = size});
}

void shape_surface(shape_builder *builder, shape_function *function, const void *parameters,
                   uint32_t columns, uint32_t rows)
{
    add_shape(builder,
              (tsr_shape){TSR_SHAPE_SURFACE, .columns = columns, rows, function, parameters});
}

void shape_grid(shape_builder *builder, float width, float depth, uint32_t columns, uint32_t rows)
{
    add_shape(builder, (tsr_shape){TSR_SHAPE_GRID, {width, 0, depth}, .columns = columns, rows});
}

void shape_sphere(shape_builder *builder, float radius, uint32_t segments, uint32_t rings)
{
    add_shape(builder, (tsr_shape){TSR_SHAPE_SPHERE, .radius = radius, .columns = segments, rings});
}

void shape_cylinder(shape_builder *builder, float bottom_radius, float top_radius, float height,
                    uint32_t segments)
{
    add_shape(
        builder,
        (tsr_shape){
            TSR_SHAPE_CYLINDER, {0, height, 0}, bottom_radius, top_radius, .columns = segments});
}

void shape_torus(shape_builder *builder, float radius, float tube_radius, uint32_t segments,
                 uint32_t sides)
{
    add_shape(builder,
              (tsr_shape){TSR_SHAPE_TORUS, .radius = radius, tube_radius, segments, sides});
}

/* ---- Knots ---- */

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

typedef struct tube {
    float radius, tube_radius;
    float p, q;
} tube;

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
