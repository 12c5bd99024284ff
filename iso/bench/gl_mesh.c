#include <stdlib.h>
#include <string.h>

#include <meshoptimizer.h>

#include "core/fail.h"
#include "gl.h"

/* What the shader does not read stays zero, so that it keeps no two vertices apart. */
typedef struct vertex {
    tsr_vec3 position, normal;
    float uv[2];
    uint32_t color;
    float tangent[4], uv2[2]; /* Last, so that a buffer can leave them out. */
} vertex;

typedef struct buffers {
    vertex *vertices;
    uint32_t *indices;
    size_t vertex_count, index_count;
} buffers;

static void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count ? count : 1, size);
    if (!memory)
        fail("there is not enough memory for llvmpipe's copy of the model");
    return memory;
}

static void read_attribute(void *out, const tsr_attribute *attribute, size_t index,
                           size_t components)
{
    const char *first = (const char *)attribute->data +
                        index * (attribute->stride ? attribute->stride : 4 * components);
    size_t component_stride = attribute->component_stride ? attribute->component_stride : 4;
    for (size_t i = 0; i < components; i++)
        memcpy((char *)out + 4 * i, first + i * component_stride, 4);
}

static void add_instance(buffers *all, const tsr_mesh *mesh, tsr_mat4 transform, unsigned uses)
{
    const float *m = transform.m;
    tsr_vec3 axes[3] = {{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}};
    bool mirrored = tsr_vec3_dot(tsr_vec3_cross(axes[0], axes[1]), axes[2]) < 0;

    tsr_mat4 to_normal = tsr_mat4_identity(); /* The inverse transpose, but for its scale. */
    for (size_t i = 0; i < 3; i++) {
        tsr_vec3 column = tsr_vec3_cross(axes[(i + 1) % 3], axes[(i + 2) % 3]);
        column = tsr_vec3_scale(column, mirrored ? -1 : 1);
        memcpy(&to_normal.m[4 * i], &column, sizeof column);
    }

    for (uint32_t i = 0; i < mesh->meshlet_count; i++) {
        const tsr_meshlet *meshlet = &mesh->meshlets[i];
        uint32_t first = (uint32_t)all->vertex_count + meshlet->first_vertex;
        for (uint32_t k = 0; k < meshlet->triangle_count; k++) {
            uint32_t corners = mesh->meshlet_triangles[meshlet->first_triangle + k];
            for (uint32_t corner = 0; corner < 3; corner++)
                all->indices[all->index_count++] =
                    first + (corners >> 8 * (mirrored ? 2 - corner : corner) & 255);
        }
    }

    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        if (!mesh->meshlets)
            all->indices[all->index_count++] = (uint32_t)all->vertex_count;
        vertex *out = &all->vertices[all->vertex_count++];
        read_attribute(&out->position, &mesh->positions, i, 3);
        out->position = tsr_mat4_point(transform, out->position);
        if (uses & USES_NORMALS) {
            read_attribute(&out->normal, &mesh->normals, i, 3);
            out->normal = tsr_vec3_normalize(tsr_mat4_point(to_normal, out->normal));
        }
        if (uses & USES_TANGENTS) {
            read_attribute(out->tangent, &mesh->tangents, i, 4);
            tsr_vec3 along = {0, 0, 0};
            for (size_t axis = 0; axis < 3; axis++)
                along = tsr_vec3_add(along, tsr_vec3_scale(axes[axis], out->tangent[axis]));
            memcpy(out->tangent, &along, sizeof along);
            out->tangent[3] *= mirrored ? -1 : 1;
        }
        if (uses & USES_UVS && mesh->uvs.data)
            read_attribute(out->uv, &mesh->uvs, i, 2);
        if (uses & USES_UVS2)
            read_attribute(out->uv2, &mesh->uvs2, i, 2);
        if (uses & USES_COLORS)
            read_attribute(&out->color, &mesh->colors, i, 1);
    }
}

/* Joins the vertices that meshlets repeat along their borders, and orders for the vertex cache. */
static void optimize(buffers *all, bool keep_triangle_order)
{
    uint32_t *remap = allocate(all->vertex_count, sizeof *remap);
    size_t unique = meshopt_generateVertexRemap(remap, all->indices, all->index_count,
                                                all->vertices, all->vertex_count, sizeof(vertex));
    meshopt_remapIndexBuffer(all->indices, all->indices, all->index_count, remap);
    meshopt_remapVertexBuffer(all->vertices, all->vertices, all->vertex_count, sizeof(vertex),
                              remap);
    free(remap);

    if (!keep_triangle_order)
        meshopt_optimizeVertexCache(all->indices, all->indices, all->index_count, unique);
    all->vertex_count = meshopt_optimizeVertexFetch(all->vertices, all->indices, all->index_count,
                                                    all->vertices, unique, sizeof(vertex));
}

static void upload(GLenum target, const void *data, size_t size)
{
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, (GLsizeiptr)size, data, GL_STATIC_DRAW);
}

/* Closes the gaps that unused tangents and second uvs leave, and returns the stride. */
static GLsizei compact(buffers *all, unsigned uses)
{
    const size_t stride = uses & USES_UVS2       ? sizeof(vertex)
                          : uses & USES_TANGENTS ? offsetof(vertex, uv2)
                                                 : offsetof(vertex, tangent);
    for (size_t i = 0; i < all->vertex_count; i++)
        memmove((char *)all->vertices + i * stride, &all->vertices[i], stride);
    return (GLsizei)stride;
}

static void enable_attribute(GLuint location, GLint size, GLenum type, GLsizei stride,
                             size_t offset)
{
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, size, type, type != GL_FLOAT, stride, (const void *)offset);
}

gl_mesh gl_mesh_create(const tsr_draw *draw, const gl_material *material)
{
    const tsr_mesh *source = draw->mesh;
    const GLenum mode = draw->primitive == TSR_PRIMITIVE_LINES    ? GL_LINES
                        : draw->primitive == TSR_PRIMITIVE_POINTS ? GL_POINTS
                                                                  : GL_TRIANGLES;
    size_t indices = mode != GL_TRIANGLES ? source->vertex_count : source->index_count;
    size_t instances = draw->instances ? *draw->instances : 1;
    if (instances * indices > INT32_MAX || instances * source->vertex_count > INT32_MAX)
        fail("a draw is too large for one OpenGL buffer");

    buffers all = {.vertices = allocate(instances * source->vertex_count, sizeof(vertex)),
                   .indices = allocate(instances * indices, sizeof(uint32_t))};
    for (size_t i = 0; i < instances; i++)
        add_instance(&all, source, draw->transforms ? draw->transforms[i] : tsr_mat4_identity(),
                     material->uses);
    if (mode == GL_TRIANGLES)
        optimize(&all, gl_material_blends(material));
    const GLsizei stride = compact(&all, material->uses);

    gl_mesh mesh = {.mode = mode, .index_count = (GLsizei)all.index_count};
    glGenVertexArrays(1, &mesh.vertex_array);
    glBindVertexArray(mesh.vertex_array);
    upload(GL_ARRAY_BUFFER, all.vertices, all.vertex_count * (size_t)stride);
    upload(GL_ELEMENT_ARRAY_BUFFER, all.indices, all.index_count * sizeof(uint32_t));
    free(all.vertices);
    free(all.indices);

    enable_attribute(ATTRIBUTE_POSITION, 3, GL_FLOAT, stride, offsetof(vertex, position));
    if (material->uses & USES_NORMALS)
        enable_attribute(ATTRIBUTE_NORMAL, 3, GL_FLOAT, stride, offsetof(vertex, normal));
    if (material->uses & USES_UVS)
        enable_attribute(ATTRIBUTE_UV, 2, GL_FLOAT, stride, offsetof(vertex, uv));
    if (material->uses & USES_COLORS)
        enable_attribute(ATTRIBUTE_COLOR, GL_BGRA, GL_UNSIGNED_BYTE, stride,
                         offsetof(vertex, color));
    if (material->uses & USES_UVS2)
        enable_attribute(ATTRIBUTE_UV2, 2, GL_FLOAT, stride, offsetof(vertex, uv2));
    if (material->uses & USES_TANGENTS)
        enable_attribute(ATTRIBUTE_TANGENT, 4, GL_FLOAT, stride, offsetof(vertex, tangent));
    return mesh;
}
