/* The town plan: which kind of block stands where. */
#include "demos/city/city.h"

#define DESIGNS 8 /* Of each kind of block, and twice as many of towers. */
#define TREE_DESIGNS 3
#define TREE_BLOCKS 16 /* Farther from the middle than this, street trees could not be seen. */
#define FLIGHT_SAMPLES 256
#define CLEARANCE 30.0f

/* In blocks. */
typedef struct park {
    int32_t left, back, right, front;
    float glasshouse; /* The radius of the one in its middle. */
} park;

static const park parks[] = {{-7, -13, -1, -9, 46}, {-3, -1, -1, 0, 26}, {3, 6, 7, 9, 0}};

/* Where the towers gather. */
static const struct {
    float x, z, radius, strength;
} centres[] = {{40, -270, 520, 1.12f},
               {-950, -420, 330, 0.72f},
               {950, 800, 400, 0.8f},
               {300, -1500, 380, 0.8f}};

static city_part *designs[BLOCK_KINDS][2 * DESIGNS], *street_trees[TREE_DESIGNS],
    *groves[TREE_DESIGNS];
static tsr_vec3 flight[FLIGHT_SAMPLES];

static uint32_t design_count(block_kind kind)
{
    return kind == BLOCK_TOWER ? 2 * DESIGNS : DESIGNS;
}

static tsr_vec3 middle_of(const park *green)
{
    return (tsr_vec3){(float)(green->left + green->right) * BLOCK / 2, 0,
                      (float)(green->back + green->front) * BLOCK / 2};
}

static const park *park_at(int32_t column, int32_t row)
{
    for (const park *green = parks; green < parks + COUNT_OF(parks); green++) {
        if (column >= green->left && column < green->right && row >= green->back &&
            row < green->front)
            return green;
    }
    return NULL;
}

static block_kind kind_at(tsr_vec3 position, random_source *dice)
{
    float bustle = 0.42f * random_noise(position.x / 420 + 32, position.z / 420 + 32, 64, 5);
    for (size_t i = 0; i < COUNT_OF(centres); i++) {
        float x = position.x - centres[i].x, z = position.z - centres[i].z;
        float outward = (x * x + z * z) / (centres[i].radius * centres[i].radius);
        bustle = MAX(bustle, centres[i].strength / (1 + 1.6f * outward));
    }
    bustle += random_between(dice, -0.17f, 0.17f);
    return bustle > 0.72f   ? BLOCK_TOWER
           : bustle > 0.47f ? BLOCK_HIGHRISE
           : bustle > 0.3f  ? BLOCK_MIDRISE
                            : BLOCK_HOUSES;
}

/* The height that a block may have, if the camera is to pass over it. */
static float headroom(tsr_vec3 position)
{
    float room = 1000;
    for (size_t i = 0; i < FLIGHT_SAMPLES; i++) {
        if (__builtin_fabsf(flight[i].x - position.x) < LOT + CLEARANCE &&
            __builtin_fabsf(flight[i].z - position.z) < LOT + CLEARANCE)
            room = MIN(room, flight[i].y - CLEARANCE);
    }
    return room;
}

static float any_side(random_source *dice)
{
    return (float)random_below(dice, 4) / 4;
}

static void build_on(tsr_vec3 position, bool central, random_source *dice)
{
    block_kind kind = kind_at(position, dice);
    uint32_t design = random_bits(dice);
    float stretch = random_between(dice, 0.88f, 1.15f);
    float room = central ? headroom(position) : 1000;
    city_part *part = designs[kind][design % design_count(kind)];
    while (kind > BLOCK_HOUSES && part->mesh->bounds.max.y * stretch > room)
        part = designs[--kind][design % DESIGNS];
    scene_place(part, position, any_side(dice))->m[5] = stretch;
    if (central)
        scene_place(street_trees[design / 64 % TREE_DESIGNS], position, any_side(dice));
}

static void plan_block(int32_t column, int32_t row, city_part *spire, random_source *dice)
{
    tsr_vec3 position = {((float)column + 0.5f) * BLOCK, 0, ((float)row + 0.5f) * BLOCK};
    const park *green = park_at(column, row);
    if (green) {
        city_part *grove = groves[random_below(dice, TREE_DESIGNS)];
        if (!green->glasshouse || tsr_vec3_length(tsr_vec3_sub(position, middle_of(green))) > BLOCK)
            scene_place(grove, position, any_side(dice));
    } else if (column == 1 && row == -4) {
        scene_place(spire, position, 0);
    } else {
        build_on(position, column * column + row * row < TREE_BLOCKS * TREE_BLOCKS, dice);
    }
}

void districts_build(shape_builder *builder)
{
    for (uint32_t i = 0; i < FLIGHT_SAMPLES; i++)
        flight[i] = flight_camera(FLIGHT_SECONDS * (float)i / FLIGHT_SAMPLES).eye;
    for (block_kind kind = 0; kind < BLOCK_KINDS; kind++) {
        for (uint32_t i = 0; i < design_count(kind); i++)
            designs[kind][i] = buildings_block(builder, kind, i);
    }
    for (uint32_t i = 0; i < TREE_DESIGNS; i++) {
        street_trees[i] = land_street_trees(builder, i);
        groves[i] = land_grove(builder, i);
    }
    city_part *spire = buildings_spire(builder);

    for (const park *green = parks; green < parks + COUNT_OF(parks); green++) {
        land_lawn(builder, middle_of(green),
                  (float)(green->right - green->left - 1) * BLOCK + 2 * LOT,
                  (float)(green->front - green->back - 1) * BLOCK + 2 * LOT);
        if (green->glasshouse > 0)
            landmarks_glasshouse(builder, middle_of(green), green->glasshouse);
    }

    random_source dice = {3};
    for (int32_t row = -CITY_BLOCKS; row < CITY_BLOCKS; row++) {
        for (int32_t column = -CITY_BLOCKS; column < CITY_BLOCKS; column++) {
            bool water = row < 0 ? column == 0 : row < RIVER_BLOCKS;
            if (!water)
                plan_block(column, row, spire, &dice);
        }
    }
}
