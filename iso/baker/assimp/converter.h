/* The steps that copy assimp's scene into ours. */
#ifndef BAKER_ASSIMP_CONVERTER_H
#define BAKER_ASSIMP_CONVERTER_H

#include "source.h"

typedef struct converter {
    source *file;
    const struct aiScene *imported;
    matrix from_origin;
    scene_mesh **meshes;        /* By assimp's index, once a node has used them undeformed. */
    scene_material **materials; /* The same. */
    scene_material *plain[2];   /* For meshes with no material: without vertex colours, and with. */
    GHashTable *double_sided;   /* Such a copy of a material, by the original. */
    bool only_black;            /* No vertex in the file has another colour. */
    GHashTable *places;         /* An anchor for each node. */
    GHashTable *tracks;         /* Lists of them, by the name of the node or weight they drive. */
} converter;

static inline matrix convert_matrix(const struct aiMatrix4x4 *from)
{
    return (matrix){{from->a1, from->b1, from->c1, 0, from->a2, from->b2, from->c2, 0, from->a3,
                     from->b3, from->c3, 0, from->a4, from->b4, from->c4, 1}};
}

static inline anchor place_of(const converter *convert, const struct aiNode *node)
{
    return *(const anchor *)g_hash_table_lookup(convert->places, node);
}

/* Where the node's meshes go. */
static inline anchor place_of_meshes(const converter *convert, const struct aiNode *node)
{
    return anchor_within(place_of(convert, node), convert->from_origin);
}

/* Its faces, or failing that its lines, or its points. NULL if it has none. */
scene_mesh *convert_mesh(converter *convert, const struct aiMesh *from);
void convert_vertices(converter *convert, const struct aiMesh *from, scene_mesh *mesh);
bool has_only_black(const struct aiScene *imported);

/* Adds the node's mesh number `slot`, unless neither a skin nor a morph target changes it. */
bool convert_deformed(converter *convert, const struct aiNode *node, unsigned slot);

/* Adds the animations, and keeps their tracks for the nodes and weights that follow. */
void tracks_read(converter *convert);

/* These give the tracks that bear a name to a node or a morph weight of the rig. */
void tracks_drive_node(const converter *convert, const char *name, uint32_t node);
void tracks_drive_weight(const converter *convert, const char *name, uint32_t weight);

/* The name of the track for one of the morph targets of an FBX node's geometry. */
char *tracks_weight_name(const char *channel, unsigned target);

/* Call them once the file's one mesh is in the scene. */
void ply_apply_faces(const source *file);
void ply_add_edges(converter *convert);

#endif
