/*
 * Meshes of several of the library's shapes. Add any number of shapes to a builder, then pack them
 * into one mesh:
 *
 *     shape_builder builder = {0};
 *     shape_torus(&builder, 1.0f, 0.3f, 56, 21);
 *     const tsr_mesh *ring = shape_pack(&builder);
 *
 * Shapes are centred on the origin with +Y up, face outwards, and have normals and uvs. Counts of
 * segments that are multiples of 7 fill their meshlets best.
 */
#ifndef DEMOS_COMMON_SHAPES_H
#define DEMOS_COMMON_SHAPES_H

#include <stdbool.h>

#include <tessera/shapes.h>

typedef tsr_shape_vertex shape_vertex;
typedef tsr_shape_function shape_function;

/* Starts as all zero. Its arrays grow and are never given back, so use one for many meshes. */
typedef struct shape_builder {
    /* The caller may change these two between shapes. */
    const tsr_mat4 *transform; /* Moves what is added next, and must not mirror. NULL: none. */
    uint32_t color;            /* 0: white. A mesh that is all white has no vertex colours. */

    shape_vertex *vertices;
    uint32_t *indices;
    uint32_t vertex_count, vertex_capacity;
    uint32_t index_count, index_capacity;
} shape_builder;

/* Copies what was added into a new mesh of meshlets, and empties the builder for the next. */
const tsr_mesh *shape_pack(shape_builder *builder);

/* What was added so far as a plain mesh, valid until the builder changes. */
tsr_mesh shape_view(const shape_builder *builder);

/* Flat faces. Corners go anticlockwise; a quad's uvs are (0,1), (1,1), (1,0) and (0,0). */
void shape_triangle(shape_builder *builder, tsr_vec3 a, tsr_vec3 b, tsr_vec3 c);
void shape_quad(shape_builder *builder, tsr_vec3 a, tsr_vec3 b, tsr_vec3 c, tsr_vec3 d);
void shape_box(shape_builder *builder, tsr_vec3 size);

/* `columns` x `rows` cells of two triangles each. White vertices take the builder's colour. */
void shape_surface(shape_builder *builder, shape_function *function, const void *parameters,
                   uint32_t columns, uint32_t rows);

/* A level rectangle that faces up. */
void shape_grid(shape_builder *builder, float width, float depth, uint32_t columns, uint32_t rows);
void shape_sphere(shape_builder *builder, float radius, uint32_t segments, uint32_t rings);

/* With caps. Unequal radii make a cone. */
void shape_cylinder(shape_builder *builder, float bottom_radius, float top_radius, float height,
                    uint32_t segments);
void shape_torus(shape_builder *builder, float radius, float tube_radius, uint32_t segments,
                 uint32_t sides);

/* Winds `p` times round the Y axis and `q` times through the hole of a torus. */
void shape_knot(shape_builder *builder, uint32_t p, uint32_t q, float radius, float tube_radius,
                uint32_t segments, uint32_t sides);

/* The point of the level unit circle `turns` anticlockwise from +Z. Whole turns close exactly. */
tsr_vec3 shape_circle(float turns);

/* A transform that scales, then turns about `axis`, then moves to `position`. */
tsr_mat4 shape_place(tsr_vec3 position, tsr_vec3 axis, float radians, tsr_vec3 scale);

#endif
