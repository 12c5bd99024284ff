/* The architecture. A block is built twice from one seed: with its trimmings, and without. */
#include "demos/city/mason.h"

#define STEEL 0xb4b8bcu
#define COPPER 0x568478u
#define TIMBER 0x7a5638u

static const uint32_t plasters[] = {0xe6d5b8, 0xdcb98c, 0xc98f68, 0xece4d6,
                                    0xb5694c, 0xd8c8a8, 0xc9c2b8};
static const uint32_t tiles[] = {0xa85638, 0xb86a44, 0x8f4a36, 0x596070, 0x9c5a40, 0x6a6a72};
static const uint32_t stones[] = {0xd9cdb8, 0xa8644a, 0xc8b496, 0xe2ded6,
                                  0x96604c, 0xaaa8a6, 0xc49c74};
static const uint32_t pale_stones[] = {0xdccfb6, 0xe4e0d8, 0xc9ae8a, 0xb8b4b0};
static const uint32_t glasses[] = {0x6c9cc4, 0x68a8b0, 0x9cb4c8, 0x4c7098, 0xb49c78, 0x7cb0cc};
static const uint32_t roofs[] = {0x7c7874, 0x949088, 0x66666c, 0xaaa49a, 0x667a4c, 0x86786c};
static const uint32_t punched[] = {WINDOWS(7, 8), WINDOWS(8, 9), WINDOWS(9, 8), WINDOWS(8, 12),
                                   WINDOWS(10, 9)};
static const uint32_t curtains[] = {WINDOWS(14, 13), WINDOWS(13, 14), WINDOWS(14, 11),
                                    WINDOWS(14, 14)};

typedef struct site {
    mason work;
    random_source form;     /* Drawn from alike in both builds. */
    random_source trimming; /* Drawn from only in the fine one. */
    bool fine;
} site;

#define PICK(s, table) ((table)[random_below(&(s)->form, COUNT_OF(table))])

static float between(site *s, float low, float high)
{
    return random_between(&s->form, low, high);
}

static float storeys(site *s, uint32_t fewest, uint32_t most)
{
    return STOREY * (float)(fewest + random_below(&s->form, most - fewest + 1));
}

static uint32_t with_windows(site *s, uint32_t color)
{
    return color | PICK(s, punched);
}

static uint32_t glass_wall(site *s)
{
    uint32_t color = PICK(s, glasses);
    return color | PICK(s, curtains);
}

/* ---- Roofs ---- */

static outline somewhere_on(site *s, outline roof, float half_x, float half_z)
{
    float x = random_between(&s->trimming, -0.7f, 0.7f) * (roof.half_x - half_x);
    float z = random_between(&s->trimming, -0.7f, 0.7f) * (roof.half_z - half_z);
    return rectangle(roof.centre.x + x, roof.centre.y, roof.centre.z + z, half_x, half_z);
}

static void water_tank(site *s, outline roof)
{
    mason tank = {s->work.builder, .at = somewhere_on(s, roof, 1.9f, 1.9f)};
    tank.at.sides = 6;
    mason_rise(&tank, 5, 0, TIMBER);
    mason_rise(&tank, 1.4f, 2, 0x55504c);
}

/* A stair head, and in the fine build a parapet and plant. */
static void flat_roof(site *s, uint32_t wall, uint32_t machines)
{
    mason *work = &s->work;
    uint32_t felt = PICK(s, roofs);
    outline roof = work->at;
    wall &= 0xffffff;
    if (s->fine) {
        mason_rise(work, 0.9f, 0, wall);
        mason_rise(work, 0, 0.7f, 0xd8d2c6);
        mason_rise(work, -0.9f, 0, wall);
    }
    mason_cap(work, felt);

    float aside = between(s, -0.35f, 0.35f);
    mason_prism(work->builder,
                rectangle(roof.centre.x + aside * roof.half_x, roof.centre.y,
                          roof.centre.z - aside * roof.half_z, 0.3f * roof.half_x,
                          0.25f * roof.half_z),
                3.4f, wall);
    for (uint32_t i = 0; s->fine && i < machines; i++) {
        if (random_below(&s->trimming, 4) == 0)
            water_tank(s, roof);
        else
            mason_prism(work->builder, somewhere_on(s, roof, 1.2f + 0.6f * (float)i, 1.3f), 1.7f,
                        STEEL);
    }
}

static void mast(site *s, float height)
{
    tsr_vec3 foot = s->work.at.centre;
    s->work.at = circle(foot.x, foot.y, foot.z, 1.3f, 6);
    mason_rise(&s->work, height, 1.0f, 0xe8e4dc);
}

/* Steps in, leaving a terrace. */
static void set_back(site *s, float inset, uint32_t wall)
{
    if (s->fine) {
        mason_rise(&s->work, 0, -0.6f, wall & 0xffffff);
        mason_rise(&s->work, 1, 0, 0xe0dacc);
        inset += 0.6f;
    } else {
        s->work.at.centre.y += 1;
    }
    mason_rise(&s->work, 0, inset, 0x8c8880);
}

/* ---- Buildings, each on the mason's outline ---- */

static void house(site *s)
{
    mason *work = &s->work;
    uint32_t wall = PICK(s, plasters), roof = PICK(s, tiles);
    float slope = MIN(work->at.half_x, work->at.half_z);
    mason_rise(work, storeys(s, 3, 6), 0, wall | WINDOWS(6, 8));
    outline eaves = work->at;
    if (random_below(&s->form, 4) == 0) {
        mason_rise(work, STOREY, 1.6f, 0x596070 | WINDOWS(5, 7));
        mason_cap(work, 0x80848c);
    } else {
        mason_rise(work, 0.55f * slope, slope, roof);
    }
    if (s->fine)
        mason_prism(work->builder, somewhere_on(s, eaves, 0.7f, 1.0f), 5.4f, 0xb08868);
}

static void midrise(site *s, uint32_t fewest, uint32_t most)
{
    uint32_t wall = with_windows(s, PICK(s, stones));
    if (random_below(&s->form, 6) == 0)
        wall = glass_wall(s);
    mason_rise(&s->work, storeys(s, fewest, most), 0, wall);
    if (random_below(&s->form, 2) == 0) {
        set_back(s, 2.6f, wall);
        mason_rise(&s->work, storeys(s, 2, 4), 0, wall);
    }
    flat_roof(s, wall, 3);
}

/* Stone, in ever smaller tiers, under a pointed crown. */
static void stepped_tower(site *s, float height)
{
    uint32_t wall = PICK(s, pale_stones) | WINDOWS(8, 12);
    float tier = 0.46f * height;
    for (int i = 0; i < 4; i++) {
        outline base = s->work.at;
        for (int wing = 0; wing < 2; wing++) {
            outline bay = base;
            bay.half_x = wing ? 0.55f * base.half_x : base.half_x + 1.6f;
            bay.half_z = wing ? base.half_z + 1.6f : 0.55f * base.half_z;
            mason_prism(s->work.builder, bay, 0.86f * tier, wall);
        }
        mason_rise(&s->work, tier, 0, wall);
        set_back(s, 0.19f * MIN(base.half_x, base.half_z), wall);
        tier *= 0.55f;
    }
    float half = MIN(s->work.at.half_x, s->work.at.half_z);
    mason_rise(&s->work, 2.2f * half, half - 0.8f, random_below(&s->form, 2) ? COPPER : 0x9c8050);
    mast(s, 0.1f * height);
}

/* Glass, with a band of plant rooms every so often. It may be round, or narrow as it rises. */
static void glass_tower(site *s, float height, uint32_t sides, float taper)
{
    uint32_t wall = glass_wall(s);
    s->work.at.sides = sides;
    s->work.at.chamfer = random_below(&s->form, 2) ? 0.3f : 0;
    s->work.bay = 2.2f;
    for (int i = 0; i < 3; i++) {
        mason_rise(&s->work, height / 3 - 2, taper * (float)(i + 1), wall);
        mason_rise(&s->work, 2, 0, 0xc4c8cc);
    }
    flat_roof(s, STEEL, 2);
    if (random_below(&s->form, 2)) {
        s->work.at.centre.y += 3;
        mast(s, 0.16f * height);
    }
}

/* Shafts of different heights that lean on each other. */
static void bundled_tower(site *s, float height)
{
    static const float heights[4] = {1, 0.78f, 0.86f, 0.58f};
    uint32_t wall = glass_wall(s);
    outline base = s->work.at;
    for (uint32_t i = 0; i < 4; i++) {
        float x = base.half_x * (i & 1 ? 0.46f : -0.46f),
              z = base.half_z * (i & 2 ? 0.46f : -0.46f);
        float size = 0.44f + 0.14f * heights[i];
        s->work.at = rectangle(base.centre.x + x, base.centre.y, base.centre.z + z,
                               size * base.half_x, size * base.half_z);
        mason_rise(&s->work, height * heights[i], 0, wall);
        flat_roof(s, STEEL, 1);
    }
}

/* White balconies all round. */
static void banded_tower(site *s, float height)
{
    s->work.at.chamfer = 0.35f;
    mason_rise(&s->work, 0.9f * height, 0, 0xe8e4dc | WINDOWS(11, 9));
    set_back(s, 3, 0xe8e4dc);
    mason_rise(&s->work, 0.1f * height, 0, glass_wall(s));
    flat_roof(s, 0xe8e4dc, 2);
}

static void tower(site *s, float height, uint32_t style)
{
    switch (style % 6) {
    case 0:
        stepped_tower(s, height);
        break;
    case 1:
        glass_tower(s, height, 0, 0);
        break;
    case 2:
        bundled_tower(s, height);
        break;
    case 3:
        glass_tower(s, height, 16, 0.3f);
        break;
    case 4:
        banded_tower(s, 0.8f * height);
        break;
    default:
        glass_tower(s, height, 0, 1.0f);
        break;
    }
}

/* ---- Blocks ---- */

static void start_at(site *s, float left, float back, float right, float front)
{
    s->work.at = rectangle((left + right) / 2, 0, (back + front) / 2, (right - left) / 2,
                           (front - back) / 2);
    s->work.bay = 0;
}

/* Three houses to a side, round a courtyard. */
static void row_houses(site *s)
{
    const float depth = 13;
    for (int side = 0; side < 4; side++) {
        tsr_mat4 turned = scene_transform((tsr_vec3){0, 0, 0}, (float)side / 4);
        s->work.builder->transform = &turned;
        float left = -LOT;
        for (int i = 0; i < 3; i++) {
            float right = i == 2 ? LOT - depth : left + between(s, 13, 18);
            start_at(s, left, LOT - depth, right, LOT - between(s, 0, 1.2f));
            house(s);
            left = right;
        }
        s->work.builder->transform = NULL;
    }
}

static void quarters(site *s, bool with_tower, uint32_t style)
{
    float x = between(s, -5, 5);
    float z = between(s, -5, 5);
    for (uint32_t i = 0; i < 4; i++) {
        start_at(s, i & 1 ? x + 1 : -LOT, i & 2 ? z + 1 : -LOT, i & 1 ? LOT : x - 1,
                 i & 2 ? LOT : z - 1);
        if (with_tower && i == 0)
            tower(s, between(s, 75, 130), style);
        else
            midrise(s, 5, with_tower ? 18 : 12);
    }
}

static void tower_on_podium(site *s, uint32_t style)
{
    uint32_t wall = with_windows(s, PICK(s, pale_stones));
    start_at(s, -LOT, -LOT, LOT, LOT);
    mason_rise(&s->work, storeys(s, 3, 6), 0, wall);
    flat_roof(s, wall, 4);
    s->work.at.half_x = between(s, 19, 25);
    s->work.at.half_z = between(s, 16, 22);
    tower(s, between(s, 130, 215), style);
}

static void build_block(shape_builder *builder, block_kind kind, uint32_t seed, bool fine)
{
    site s = {.work = {.builder = builder},
              .form = {seed * BLOCK_KINDS + kind},
              .trimming = {~seed},
              .fine = fine};
    if (kind == BLOCK_HOUSES)
        row_houses(&s);
    else if (kind == BLOCK_TOWER)
        tower_on_podium(&s, seed);
    else
        quarters(&s, kind == BLOCK_HIGHRISE, seed);
}

city_part *buildings_block(shape_builder *builder, block_kind kind, uint32_t seed)
{
    build_block(builder, kind, seed, true);
    city_part *part = scene_add(builder, (tsr_material){0}, PART_CASTS | PART_MIRRORED);
    build_block(builder, kind, seed, false);
    part->coarse = shape_pack(builder);
    return part;
}

/* The tallest tower, which turns a third of the way round as it rises. */
city_part *buildings_spire(shape_builder *builder)
{
    const int sections = 24;
    site s = {.work = {builder, rectangle(0, 0, 0, 27, 27), 2.4f}};
    s.work.at.chamfer = 0.35f;
    for (int i = 1; i <= sections; i++) {
        float up = (float)i / (float)sections;
        outline next = s.work.at;
        next.centre.y += 4 * STOREY;
        next.half_x = next.half_z = 27 - 17 * up * up;
        next.turns = up / 3;
        mason_loft(&s.work, next, 0x8cbcd8 | WINDOWS(14, 13));
    }
    mason_rise(&s.work, 22, 9, 0xe8e4dc);
    mast(&s, 45);
    return scene_add(builder, (tsr_material){0}, PART_CASTS | PART_MIRRORED);
}
