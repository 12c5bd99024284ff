/*
 * glTF is read in three parts. document.c loads the files and undoes meshopt compression.
 * adapter.cpp has tinygltf parse the rest, and Draco decode its meshes. primitive.c turns
 * accessors, which tinygltf leaves to its caller, into meshes.
 */
#ifndef BAKER_GLTF_GLTF_H
#define BAKER_GLTF_GLTF_H

#include <jansson.h>

#include "iso/baker/scene.h"

typedef struct gltf_bytes {
    const uint8_t *data;
    size_t size;
} gltf_bytes;

typedef struct gltf_document gltf_document;

/* Checks the file, and gives the JSON for gltf_read_scene. g_free both that and the document. */
gltf_document *gltf_open(scene *model, const char *path, const GString *bytes, char **json);

/* A member of the root that tinygltf is too strict about, and is not shown. NULL: none. */
const json_t *gltf_part(const gltf_document *document, const char *name);

/* A buffer view's bytes, decompressed. */
gltf_bytes gltf_view(gltf_document *document, long index);

/* NULL, with a warning, if its file is missing. */
scene_image *gltf_image(gltf_document *document, long index);

/*
 * The adapter: adds the default scene of `json` to `model`. The last buffer view in `json` stands
 * for none.
 */
void gltf_read_scene(scene *model, gltf_document *document, const char *json);

typedef enum gltf_component {
    GLTF_BYTE = 5120,
    GLTF_UNSIGNED_BYTE,
    GLTF_SHORT,
    GLTF_UNSIGNED_SHORT,
    GLTF_UNSIGNED_INT = 5125,
    GLTF_FLOAT,
} gltf_component;

typedef struct gltf_array {
    gltf_bytes view;       /* NULL data: all zeros. */
    size_t offset, stride; /* Stride 0: packed. */
    size_t count, components;
    gltf_component component;
} gltf_array;

/* One that is absent has no components. */
typedef struct gltf_accessor {
    gltf_array values;
    bool normalized;
    gltf_array sparse_indices, sparse_values;
} gltf_accessor;

/* Checks that an accessor lies inside its views, and works out its strides. */
void gltf_check_accessor(gltf_accessor *accessor);

/* Reads up to `most` components of an element, and leaves the rest of `out` alone. */
void gltf_read(const gltf_accessor *accessor, size_t index, double *out, size_t most);

typedef enum gltf_mode {
    GLTF_POINTS,
    GLTF_LINES,
    GLTF_LINE_LOOP,
    GLTF_LINE_STRIP,
    GLTF_TRIANGLES,
    GLTF_TRIANGLE_STRIP,
    GLTF_TRIANGLE_FAN,
} gltf_mode;

typedef struct gltf_morph {
    gltf_accessor offsets[2]; /* Of positions, and of normals. */
    double weight;
} gltf_morph;

typedef struct gltf_influence {
    gltf_accessor joints, weights;
} gltf_influence;

typedef struct gltf_primitive {
    gltf_mode mode;
    gltf_accessor indices, attributes[SCENE_SOURCES];
    const gltf_morph *morphs;
    size_t morph_count;
    uint32_t first_moving_weight; /* TSR_TSM_NONE: they stay as they are. */
    const gltf_influence *influences;
    size_t influence_count;
    GArray *joints; /* As in scene_deformation. */
} gltf_primitive;

/* Of triangles, lines or points. */
size_t gltf_face_count(gltf_mode mode, size_t corners);

/* Fills in a mesh's indices, attributes and deformation. */
void gltf_fill_mesh(const scene *model, scene_mesh *mesh, const gltf_primitive *primitive);

#endif
