/*
 * assimp reads the formats before glTF. It misreads or refuses some files that exporters really
 * write, so each format's bytes are first checked and put in a form that it reads rightly.
 */
#ifndef BAKER_ASSIMP_SOURCE_H
#define BAKER_ASSIMP_SOURCE_H

#include <assimp/scene.h>
#include <libxml/tree.h>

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
    double origin[3]; /* What was subtracted from them. */

    GHashTable *nodes; /* Lists of assimp's nodes, by name. */
    GArray *clips;     /* FBX and Collada */

    GHashTable *mtl_materials;       /* OBJ: scene_material, by the name that assimp is given. */
    GHashTable *lod_groups;          /* FBX: the names of those nodes. */
    GHashTable *shape_weights;       /* FBX: doubles, by the blend shapes' names. */
    GHashTable *double_sided_meshes; /* Collada: their names. */
    GHashTable *morphs;              /* Collada: collada_morph, by its mesh's name. */
    bool has_header_color;           /* STL */

    /* PLY: the names in its TextureFile comments, and its faces if they have colours or UVs. */
    GPtrArray *textures;
    GArray *faces, *corner_vertices, *corner_uvs;
    GArray *edges;
    bool has_face_colors, has_edge_colors;
} source;

/* A stretch of one of assimp's animations. With no `seconds`, it lasts until its last key. */
typedef struct clip {
    const char *name;
    unsigned animation;
    double start, seconds;
} clip;

/* The name of a node that is added to a Collada scene, and the start of its children's names. */
#define COLLADA_HELPERS "$helper"

typedef struct collada_morph {
    GPtrArray *nodes; /* The names of the helpers that hold its targets. */
    bool is_relative;
} collada_morph;

typedef struct ply_edge {
    uint32_t ends[2], color;
} ply_edge;

typedef struct ply_face {
    uint32_t corner_count, color, texture;
} ply_face;

void obj_prepare(source *file);
void ply_prepare(source *file);
void stl_prepare(source *file);
void fbx_prepare(source *file);
void collada_prepare(source *file);
void three_ds_prepare(source *file);
void three_mf_prepare(source *file);

/* The red, green and blue that assimp is given for a plain vertex among coloured ones. */
#define OBJ_NO_COLOR "-1 -1 -1"

void collada_repair_motion(source *file, xmlNode *root);

void nodes_add(const source *file, struct aiNode *node);
void nodes_add_tree(const source *file, struct aiNode *root, unsigned depth);

/* Of several with that name, as a Collada node's instances are, the closest relative of `near`. */
struct aiNode *nodes_find(const source *file, const char *name, const struct aiNode *near);

/* NULL if the file has no such texture. */
scene_material *ply_material(const source *file, unsigned texture);

/* Takes the meshes from nodes that do not show, and gives material properties their usual keys. */
void fbx_repair(const source *file, const struct aiScene *imported);
void fbx_repair_motion(const source *file, const struct aiScene *imported);
void fbx_finish_material(const struct aiMaterial *from, scene_material *material);
double fbx_property(const struct aiMetadata *properties, const char *key, double otherwise);

/* A node's name as the file has it. */
const char *fbx_own_name(const char *unique_name);

/* A blend shape's weight at rest. */
double fbx_shape_weight(const source *file, const char *name);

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

void source_recentre(source *file);

#endif
