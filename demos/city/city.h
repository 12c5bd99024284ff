/* The city's plan and its parts. Lengths are in metres, and the streets are at height 0. */
#ifndef DEMOS_CITY_CITY_H
#define DEMOS_CITY_CITY_H

#include "demos/city/look.h"
#include "demos/common/demo.h"
#include "demos/common/random.h"
#include "demos/common/shapes.h"

/* Streets run along the multiples of BLOCK. The river runs along x, and a canal leaves it to -z. */
#define BLOCK 80.0f
#define LOT 30.0f      /* From a block's centre to its pavement. */
#define CITY_BLOCKS 42 /* From the origin to the edge. */
#define RIVER_BLOCKS 6 /* From z = 0. The canal has the one column from x = 0. */
#define QUAY 17.0f     /* From the middle of the last street to the water. */
#define WATER_LEVEL (-5.0f)
#define BRIDGE_X (-6 * BLOCK)
#define CANAL_BRIDGE_BLOCKS 2

#define CITY_EDGE (CITY_BLOCKS * BLOCK)
#define RIVER_WIDTH (RIVER_BLOCKS * BLOCK)

/* ---- scene.c: meshes and their instances, and the lists that passes draw ---- */

enum {
    PART_CASTS = 1,    /* Shadows. */
    PART_MIRRORED = 2, /* In the water. */
    PART_SMALL = 4,    /* A slow machine draws it only nearby. */
    PART_GLASS = 8,
    PART_MOVES = 16,
    PART_BACKDROP = 32, /* The sky, which the eye carries with it. */
};

typedef struct city_part {
    const tsr_mesh *mesh;
    const tsr_mesh *coarse; /* For shadows, reflections and slow machines. NULL: the same. */
    tsr_material material;
    uint32_t flags;
    tsr_mat4 *places;
    uint32_t count, capacity;
} city_part;

/* Packs the builder's shapes. Without a shader the material is a facade. */
city_part *scene_add(shape_builder *builder, tsr_material material, uint32_t flags);

/* Adds an instance, turned about the vertical. The place stays valid until the next is added. */
tsr_mat4 *scene_place(city_part *part, tsr_vec3 position, float turns);
tsr_mat4 scene_transform(tsr_vec3 position, float turns);

/* After the last part. Returns the most draws that a pass can have. */
uint32_t scene_finish(void);

/* Which instances a pass draws. Distances are level ones. */
typedef struct scene_filter {
    uint32_t required, refused; /* Flags. */
    tsr_vec3 centre;
    float radius;
    float fine_radius;                                        /* Beyond it, coarse meshes... */
    float small_radius;                                       /* ...and no small parts. */
    bool (*wanted)(const city_part *part, tsr_vec3 position); /* NULL: all. */
} scene_filter;

#define SCENE_LISTS 3

/* Gives the pass its draws. They last until the same list is filled again. */
void scene_fill(tsr_pass *pass, uint32_t list, const scene_filter *filter);

/* ---- What there is ---- */

typedef enum block_kind {
    BLOCK_HOUSES,
    BLOCK_MIDRISE,
    BLOCK_HIGHRISE,
    BLOCK_TOWER,
    BLOCK_KINDS
} block_kind;

/* buildings.c */
city_part *buildings_block(shape_builder *builder, block_kind kind, uint32_t seed);
city_part *buildings_spire(shape_builder *builder);

/* districts.c */
void districts_build(shape_builder *builder);

/* land.c */
void land_build(shape_builder *builder);
void land_lawn(shape_builder *builder, tsr_vec3 centre, float width, float depth);
city_part *land_street_trees(shape_builder *builder, uint32_t seed);
city_part *land_grove(shape_builder *builder, uint32_t seed);

/* landmarks.c */
void landmarks_build(shape_builder *builder);
void landmarks_glasshouse(shape_builder *builder, tsr_vec3 position, float radius);
float landmarks_deck_height(float z);

/* traffic.c */
void traffic_build(shape_builder *builder);
void traffic_move(float time);

/* sky.c */
void sky_build(shape_builder *builder);
void sky_surround(tsr_vec3 eye, float radius);

/* flight.c */
#define FLIGHT_SECONDS 108.0f
camera flight_camera(float time);

/* census.c: the triangles with a corner inside the pass's view, and nearer than `range`. */
uint64_t census_in_view(const tsr_pass *pass, tsr_vec3 eye, float range);

#endif
