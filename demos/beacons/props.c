#include "props.h"

#include "sparks.h"

#define MOST_INSTANCES (MOST_SPARKS + 200)
#define GROUND_SIZE 200
#define PAVING_SIZE 7
#define DECAL_BIAS 0.001f

static struct prop_kind {
    tsr_draw draw;
    tsr_material material;
    uint32_t count;
    tsr_mat4 transforms[MOST_INSTANCES];
    uint32_t colors[MOST_INSTANCES];
} kinds[PROP_COUNT];

static void ground_point(tsr_shape_vertex *vertex, float u, float v, const void *unused)
{
    (void)unused;
    vertex->position = (tsr_vec3){(u - 0.5f) * GROUND_SIZE, 0, (v - 0.5f) * GROUND_SIZE};
    vertex->normal = UP;
    vertex->u = u * GROUND_SIZE / PAVING_SIZE;
    vertex->v = v * GROUND_SIZE / PAVING_SIZE;
}

static void make(prop kind, tsr_shape shape, tsr_material material)
{
    struct prop_kind *made = &kinds[kind];
    made->material = material;
    made->draw = (tsr_draw){
        .mesh = tsr_app_make_shape(shape),
        .material = &made->material,
        .transforms = made->transforms,
        .instances = &made->count,
        .instance_colors = made->colors,
    };
}

static tsr_shape cylinder(float bottom, float top, uint32_t sides)
{
    return (tsr_shape){TSR_SHAPE_CYLINDER, .size.y = 1, .radius = bottom, .second_radius = top,
                       .columns = sides};
}

static tsr_material overlay(const tsr_texture *texture, tsr_alpha_mode mode)
{
    return (tsr_material){.texture = texture, .alpha_mode = mode, .unlit = true};
}

void props_make(const images *art)
{
    static const tsr_pbr damp = {.roughness = 0.5f},
                         polished = {.metallic = 0.6f, .roughness = 0.4f};
    const tsr_material rough = {0}, metal = {.pbr = &polished};
    const tsr_shape ball = {TSR_SHAPE_SPHERE, .radius = 1, .columns = 14, .rows = 10};
    const tsr_shape flat = {TSR_SHAPE_GRID, .size = {2, 0, 2}};

    make(PROP_BLOCK, (tsr_shape){TSR_SHAPE_BOX, .size = {1, 1, 1}}, rough);
    make(PROP_PILLAR, cylinder(1, 0.7f, 14), rough);
    make(PROP_BOWL, cylinder(0.4f, 1, 14), metal);
    make(PROP_TREE, cylinder(1, 0, 7), rough);
    make(PROP_HULL, ball, metal);
    make(PROP_HOOP, (tsr_shape){TSR_SHAPE_TORUS, .radius = 1, .second_radius = 0.16f}, metal);
    make(PROP_GROUND, (tsr_shape){TSR_SHAPE_SURFACE, .function = ground_point},
         (tsr_material){.texture = art->paving, .pbr = &damp});
    make(PROP_CORE, ball, (tsr_material){.unlit = true});
    make(PROP_SCORCH, flat, overlay(art->glow, TSR_ALPHA_BLEND));
    make(PROP_RING, flat, overlay(art->ring, TSR_ALPHA_ADD));
    make(PROP_GLOW, (tsr_shape){TSR_SHAPE_QUAD, .size = {1, 1, 0}},
         overlay(art->glow, TSR_ALPHA_ADD));

    kinds[PROP_SCORCH].draw.depth_bias = DECAL_BIAS;
    kinds[PROP_RING].draw.depth_bias = 2 * DECAL_BIAS;
    kinds[PROP_GLOW].draw.billboard = true;
}

void props_clear(void)
{
    for (int i = 0; i < PROP_COUNT; i++)
        kinds[i].count = 0;
}

void props_place(prop kind, tsr_vec3 position, tsr_vec3 facing, tsr_vec3 scale, uint32_t color)
{
    struct prop_kind *list = &kinds[kind];
    if (list->count == MOST_INSTANCES)
        return;
    tsr_vec3 x = tsr_vec3_scale(tsr_vec3_cross(UP, facing), scale.x);
    tsr_vec3 z = tsr_vec3_scale(facing, scale.z);
    list->colors[list->count] = color;
    list->transforms[list->count++] = (tsr_mat4){
        {x.x, 0, x.z, 0, 0, scale.y, 0, 0, z.x, 0, z.z, 0, position.x, position.y, position.z, 1}};
}

void props_list(tsr_draw *draws)
{
    for (int i = 0; i < PROP_COUNT; i++)
        draws[i] = kinds[i].draw;
}
