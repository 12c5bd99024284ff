/* A model between the importers, which fill it in, and the writer. */
#ifndef BAKER_SCENE_H
#define BAKER_SCENE_H

#include <tessera/material.h>
#include <tessera/tsm.h>

#include "rig.h"
#include "worker.h"

typedef struct scene_image {
    char *name;
    GBytes *encoded;  /* The image file, or NULL if `texels` came ready. */
    uint32_t *texels; /* 0xAARRGGBB, with room for the mipmaps. NULL if it has a problem. */
    uint32_t width, height;
    char *problem;
    bool is_used, is_color;
    uint32_t *linear_levels; /* All but the first, made in linear light. NULL: they are alike. */
    uint32_t stored_as;      /* Its index in the file, plus one. 0: not stored. */
    uint32_t textures_stored_as[3][3]; /* The same for its textures, by their wrap modes. */
} scene_image;

typedef struct scene_map {
    scene_image *image; /* NULL: none. */
    tsr_wrap wrap_u, wrap_v;
    int uv_set;         /* The file's number for it, until material_assign_uvs. */
    float transform[6]; /* As in tsr_map. */
} scene_map;

typedef enum scene_map_kind {
    MAP_BASE,
    MAP_METALLIC_ROUGHNESS,
    MAP_NORMAL,
    MAP_OCCLUSION,
    MAP_EMISSIVE,
    MAP_TRANSMISSION,
    MAP_KINDS,
} scene_map_kind;

typedef struct scene_material {
    float color[4]; /* sRGB, and alpha. */
    scene_map maps[MAP_KINDS];
    tsr_alpha_mode alpha_mode;
    float alpha_cutoff;
    bool double_sided, unlit;
    float metallic, roughness, normal_scale, occlusion_strength, transmission;
    float emissive[3];
    bool names_emissive_map; /* If that is left out, the whole surface must not glow instead. */

    /* For the formats before glTF, which have no alpha modes. */
    bool infer_alpha;
    scene_image *opacity;
    bool texture_replaces_color;

    int uv_sets[2];     /* The file's UV sets that become a mesh's uvs and uvs2. -1: none. */
    uint32_t stored_as; /* As for an image. */
} scene_material;

/* The attributes that follow those of tsr_tsm_attribute. */
enum {
    SCENE_TANGENTS = TSR_TSM_ATTRIBUTES,
    SCENE_SOURCES, /* The number of the vertex's record in its deformation. */
    SCENE_ATTRIBUTES,
};

static inline size_t scene_components(int attribute)
{
    return attribute == SCENE_TANGENTS  ? 4
           : attribute == SCENE_SOURCES ? 1
                                        : tsr_tsm_components((tsr_tsm_attribute)attribute);
}

/* Where an attribute's arrays begin in a stored mesh, whose record has a bit for each of these. */
static inline uint64_t scene_words_before(const tsr_tsm_mesh *record, int attribute)
{
    uint64_t arrays = 0;
    for (int i = 0; i < attribute; i++)
        arrays += (record->attributes >> i & 1) * scene_components(i);
    return arrays * (record->vertex_count + TSR_TSM_PADDING);
}

/* How a skin and morph targets move a mesh's vertices. */
typedef struct scene_deformation {
    tsr_tsm_deformer record; /* Only its counts and its first weight, until it is stored. */
    float *vertices;         /* For each, a number of each of the deformer's arrays. */
    GArray *joints;          /* Of anchor. The last is for vertices that have no other. */
    const double *weights;   /* At rest. */
    bool weights_move;
} scene_deformation;

typedef struct scene_mesh {
    /* Packed, by attribute; NULL if absent. Colours are sRGB 0xAARRGGBB. */
    void *attributes[SCENE_ATTRIBUTES];
    uint32_t *indices;
    uint32_t vertex_count, triangle_count;
    uint32_t stroke_count; /* In place of triangles: points, or lines of two indices each. */
    bool is_lines;
    bool flat;          /* Missing normals are the faces' own, and are not smoothed. */
    bool doubt_normals; /* A normal that leans far from its face's counts as missing. */
    scene_material *material;
    GArray *instances;              /* Of anchor. */
    scene_deformation *deformation; /* NULL if no animation changes its shape. */

    /* A mesh that has no instances of its own may stand in for another in some variants. */
    const struct scene_mesh *replaces;
    GArray *variants; /* Their numbers. */

    /* The stored form, which replaces the attributes and indices. */
    tsr_tsm_mesh record;
    uint32_t *arrays, *triangles;
    tsr_meshlet *meshlets;
    uint32_t stored_as, draw; /* As for an image, and the number of its draw. */
} scene_mesh;

typedef struct scene {
    GPtrArray *meshes, *materials, *images;
    GHashTable *images_by_content, *images_by_path, *masked_images;
    matrix upright; /* Applied to every instance. */
    uint64_t triangle_count, drawn_triangle_count, instance_count;
    bool states_no_sides; /* Its format cannot say whether the backs of faces are to be seen. */
    rig rig;
    GPtrArray *variants; /* Their names. */
} scene;

void scene_init(scene *model);

/* A white, opaque, rough non-metal. */
scene_material *scene_add_material(scene *model);

/* The image that a file's bytes hold, or one with texels to fill in if `encoded` is NULL. */
scene_image *scene_add_image(scene *model, const char *name, GBytes *encoded);

/* These enforce the limits, so call them before reading what they count. */
scene_mesh *scene_add_mesh(scene *model, uint64_t triangle_count);
scene_mesh *scene_add_strokes(scene *model, uint64_t count, bool is_lines);
void scene_add_instance(scene *model, scene_mesh *mesh, anchor place);

/* The indices of one triangle, line or point, and of them all. */
size_t scene_face_size(const scene_mesh *mesh);
size_t scene_corner_count(const scene_mesh *mesh);

/* Gives every corner a vertex of its own, so that index i is i. */
void scene_unshare_mesh(scene_mesh *mesh);

void scene_check_triangles(uint64_t count);
void scene_check_instances(uint64_t count);
void scene_check_depth(uint64_t depth);

/* Red, green, blue and alpha from 0 to 1, as 0xAARRGGBB. */
uint32_t scene_pack_color(const float color[4]);
float scene_encode_srgb(float linear);

#endif
