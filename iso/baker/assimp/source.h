/*
 * assimp reads the formats before glTF. It misreads or refuses some files that exporters really
 * write, so each format's bytes are first checked and put in a form that it reads rightly.
 */
#ifndef BAKER_ASSIMP_SOURCE_H
#define BAKER_ASSIMP_SOURCE_H

#include <assimp/scene.h>

#include "iso/baker/box.h"
#include "iso/baker/format.h"
#include "iso/baker/scene.h"

typedef struct source {
    scene *model;
    const char *path;
    model_format format;
    GString *bytes;

    /* Where the vertices' coordinates lie in `bytes`. NULL once they are known to be near. */
    GArray *coordinates;
    box bounds;

    GHashTable *mtl_materials; /* OBJ: scene_material, by the name that assimp is given. */

    /* PLY: the names in its TextureFile comments, and its faces if they have colours or UVs. */
    GPtrArray *textures;
    GArray *faces, *corner_vertices, *corner_uvs;
    bool has_face_colors;
} source;

typedef struct ply_face {
    uint32_t corner_count, color;
} ply_face;

void obj_prepare(source *file);
void ply_prepare(source *file);
void stl_prepare(source *file);
void fbx_prepare(source *file);
void collada_prepare(source *file);
void three_ds_prepare(source *file);

void ply_apply_faces(const source *file, scene_mesh *mesh);

/* The statements of an OBJ or MTL file. Reading them overwrites the text. */
typedef struct statements {
    GString *text;
    size_t offset, number; /* Of the next line, and of the last one read. */
    char *keyword, *rest;  /* In lower case; and trimmed, with spaces for tabs. */
} statements;

bool statements_next(statements *lines);

/* Adds an MTL file's materials to a table from names to scene_material. */
void mtl_read(scene *model, const char *path, GHashTable *materials);

/* NULL if the file gave the mesh no material. */
scene_material *assimp_material(const source *file, const struct aiScene *imported, unsigned index);

/* What the formats before glTF take for granted: 0.8 grey, with its alpha mode to be inferred. */
scene_material *assimp_plain_material(scene *model);

/* glTF's roughness for a Phong exponent. */
float assimp_roughness(float shininess);

/*
 * assimp parses coordinates to floats, which flattens a survey that lies millions of units out. So
 * each is noted, x then y then z, and source_recentre rewrites them if they are all far out.
 */
typedef enum number_kind {
    NUMBER_TEXT,
    NUMBER_DOUBLE,
    NUMBER_DOUBLE_BIG_ENDIAN,
} number_kind;

GArray *source_new_coordinates(void);
void source_note(source *file, size_t offset, int axis, number_kind kind);

/* Notes up to `most` numbers that spaces or commas separate, taking them as x, y, z, x... */
void source_note_list(source *file, size_t offset, size_t most);

/* For a file with coordinates that cannot be noted: all must move, or none. */
void source_keep_in_place(source *file);

/* `origin` receives what was subtracted. */
void source_recentre(source *file, double origin[3]);

#endif
