/* The bridges and the glasshouses. */
#include "demos/city/mason.h"
#include "demos/common/paint.h"

#define RED 0xa83c28u
#define STONE 0xc8baa2u
#define ASPHALT 0x5c5c62u

#define DECK_HALF_WIDTH 9.0f
#define DECK_RISE 20.0f
#define SPANS 40
#define PYLON_SPAN 8 /* A pylon stands this many spans from each bank. */
#define PYLON_HEIGHT 96.0f

float landmarks_deck_height(float z)
{
    float across = CLAMP((z - QUAY) / (RIVER_WIDTH - 2 * QUAY), 0, 1);
    return 0.2f + 4 * DECK_RISE * across * (1 - across);
}

static tsr_vec3 on_deck(float x, int span)
{
    float z = QUAY - 2 + (RIVER_WIDTH - 2 * QUAY + 4) * (float)span / SPANS;
    return (tsr_vec3){x, landmarks_deck_height(z), z};
}

static tsr_vec3 on_cable(float x, int span)
{
    tsr_vec3 point = on_deck(x, span);
    int from_bank = MIN(span, SPANS - span);
    float up = from_bank < PYLON_SPAN
                   ? (float)from_bank / PYLON_SPAN
                   : (SPANS / 2.0f - (float)from_bank) / (SPANS / 2.0f - PYLON_SPAN);
    float sagged = from_bank < PYLON_SPAN ? up * (0.5f + 0.5f * up) : up * up;
    point.y += 3 + (PYLON_HEIGHT - 3 - point.y) * sagged;
    return point;
}

static void add_pylon(shape_builder *builder, float z)
{
    mason_prism(builder, rectangle(0, WATER_LEVEL, z, DECK_HALF_WIDTH + 7, 7), 7, STONE);
    for (int side = -1; side <= 1; side += 2) {
        mason leg = {builder,
                     .at = rectangle((float)side * (DECK_HALF_WIDTH + 1), 2, z, 2.6f, 3.4f)};
        for (int tier = 0; tier < 4; tier++) {
            mason_rise(&leg, PYLON_HEIGHT / 4, 0, RED);
            mason_rise(&leg, 0.5f, 0.3f, RED);
        }
        mason_cap(&leg, RED);
    }
    for (int tier = 0; tier < 4; tier++) {
        float y = PYLON_HEIGHT - 2 - 18.5f * (float)tier;
        mason_beam(builder, (tsr_vec3){-DECK_HALF_WIDTH, y, z}, (tsr_vec3){DECK_HALF_WIDTH, y, z},
                   3.6f, RED);
    }
}

static void build_suspension_bridge(shape_builder *builder)
{
    const float edge = DECK_HALF_WIDTH;
    for (int span = 0; span < SPANS; span++) {
        builder->color = ASPHALT;
        shape_quad(builder, on_deck(-edge, span), on_deck(-edge, span + 1), on_deck(edge, span + 1),
                   on_deck(edge, span));
        shape_quad(builder, on_deck(edge, span), on_deck(edge, span + 1), on_deck(-edge, span + 1),
                   on_deck(-edge, span));
        for (int side = -1; side <= 1; side += 2) {
            float x = (float)side * (edge + 1);
            mason_beam(builder, on_deck(x, span), on_deck(x, span + 1), 2.4f, RED);
            mason_beam(builder, on_cable(x, span), on_cable(x, span + 1), 1.1f, RED);
            mason_beam(builder, on_deck(x, span), on_cable(x, span), 0.45f, RED);
        }
    }
    add_pylon(builder, on_deck(0, PYLON_SPAN).z);
    add_pylon(builder, on_deck(0, SPANS - PYLON_SPAN).z);
    scene_place(scene_add(builder, (tsr_material){0}, PART_CASTS | PART_MIRRORED),
                (tsr_vec3){BRIDGE_X, 0, 0}, 0);
}

/* A level deck, hung from a white arch on each side. */
static void build_canal_bridges(shape_builder *builder)
{
    const float half = BLOCK / 2 - QUAY + 1;
    const int pieces = 8;
    mason deck = {builder, .at = rectangle(0, -1.4f, 0, half, 7)};
    mason_rise(&deck, 1.7f, 0, STONE);
    mason_cap(&deck, ASPHALT);
    for (int side = -1; side <= 1; side += 2) {
        tsr_vec3 last = {-half, 0, 7.0f * (float)side};
        for (int i = 1; i <= pieces; i++) {
            float along = 2 * (float)i / (float)pieces - 1;
            tsr_vec3 next = {along * half, 9 * (1 - along * along), last.z};
            mason_beam(builder, last, next, 1.1f, 0xece8e0);
            if (i < pieces)
                mason_beam(builder, (tsr_vec3){next.x, 0, next.z}, next, 0.4f, 0xece8e0);
            last = next;
        }
    }
    city_part *bridge = scene_add(builder, (tsr_material){0}, PART_CASTS | PART_MIRRORED);
    for (int32_t row = 0; row > -CITY_BLOCKS; row -= CANAL_BRIDGE_BLOCKS)
        scene_place(bridge, (tsr_vec3){BLOCK / 2, 0, (float)row * BLOCK}, 0);
}

void landmarks_build(shape_builder *builder)
{
    build_suspension_bridge(builder);
    build_canal_bridges(builder);
}

/* A dome of clear glass, through which a grove and the dome's far side show. */
void landmarks_glasshouse(shape_builder *builder, tsr_vec3 position, float radius)
{
    const int rings = 7;
    mason dome = {builder, circle(0, 0, 0, radius, 24), 4.5f};
    mason_rise(&dome, 2.5f, 0, 0xf0ece4);
    for (int i = 1; i <= rings; i++) {
        tsr_vec3 up = shape_circle(0.245f * (float)i / (float)rings);
        mason_loft(&dome, circle(0, 2.5f + 0.85f * radius * up.x, 0, radius * up.z, 24),
                   0xc8e0e4 | WINDOWS(13, 13));
    }
    tsr_material glass = {.base_color = paint_new_color(0xffffff, 0.3f),
                          .alpha_mode = TSR_ALPHA_BLEND,
                          .double_sided = true};
    scene_place(scene_add(builder, glass, PART_GLASS), position, 0);

    tsr_mat4 *grove = scene_place(land_grove(builder, 0), position, 0);
    grove->m[0] = grove->m[5] = grove->m[10] = radius / 52;
}
