/* Vertices and primitives as a program gives them: in its arrays, or staged from glVertex. */
#ifndef GL_MESHES_SOURCE_H
#define GL_MESHES_SOURCE_H

#include "../base/numbers.h"
#include "../state/context.h"

typedef struct tgl_array {
    const char *data;
    size_t stride;
    GLenum type;
    uint32_t size;
    float scale;       /* Brings whole numbers into the range of a colour or a normal. */
    size_t last_index; /* A greater one is taken for this. */
} tgl_array;

typedef struct tgl_source {
    uint32_t attributes; /* A bit for each that has an array. */
    tgl_array arrays[ATTRIBUTES];

    const void *indices; /* NULL: a run's vertices are in order. */
    GLenum index_type;

    const tgl_run *runs; /* All points, all lines or all polygons. */
    uint32_t run_count;
} tgl_source;

static inline float4 array_element(const tgl_array *array, size_t index)
{
    float4 value = DEFAULT_COMPONENTS;
    index = MIN(index, array->last_index);
    for (size_t c = 0; c < array->size; c++)
        value[c] =
            (float)load_number(array->type, array->data + index * array->stride, c) * array->scale;
    return value;
}

static inline tsr_primitive primitive_of(GLenum mode)
{
    return mode == GL_POINTS       ? TSR_PRIMITIVE_POINTS
           : mode <= GL_LINE_STRIP ? TSR_PRIMITIVE_LINES
                                   : TSR_PRIMITIVE_TRIANGLES;
}

/* Its points, lines or triangles. */
static inline uint32_t primitives_in(const tgl_run *run)
{
    const uint32_t n = run->count;
    switch (run->mode) {
    case GL_POINTS:
        return n;
    case GL_LINES:
        return n / 2;
    case GL_LINE_LOOP:
        return n < 2 ? 0 : n - run->resumes - run->pauses;
    case GL_LINE_STRIP:
        return MAX(n, 1) - 1;
    case GL_TRIANGLES:
        return n / 3;
    case GL_QUADS:
        return n / 4 * 2;
    case GL_QUAD_STRIP:
        return MAX(n / 2 * 2, 2) - 2;
    default:
        return MAX(n, 2) - 2;
    }
}

#endif
