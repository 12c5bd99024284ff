/*
 * The model is drawn from below into a small depth map. What is near the ground casts a sharp, dark
 * shadow and what is higher a wide, faint one, as under a bright ceiling.
 */
#include "demos/viewer/ground.h"

#define SIDE 128
#define TEXELS ((size_t)SIDE * SIDE)
#define WHOLE 4096 /* Full shade, in the integers that are blurred. */

typedef struct layer {
    float height;   /* From which nothing casts it, as a share of the ground's half-width. */
    int radius;     /* Of its blur, in texels. */
    float darkness; /* At most. */
} layer;

static const layer layers[] = {{0.05f, 1, 0.5f}, {0.3f, 4, 0.5f}, {1.6f, 9, 0.5f}};

static struct {
    float heights[TEXELS], light[TEXELS];
    int32_t shade[2][TEXELS];
    uint32_t texels[TEXELS];
} * room;

static const float highest = 1.6f;

void ground_set_up(void)
{
    room = memory_allocate(sizeof *room);
}

/* From the square of -1 to 1 in x and z. */
static tsr_mat4 ground_to_world(void)
{
    const tsr_vec3 size = tsr_vec3_sub(staged.travel.max, staged.travel.min);
    const float half = 0.95f * MAX(MAX(size.x, size.z), 0.5f * size.y) + 0x1p-40f;
    const tsr_vec3 under =
        tsr_vec3_add(staged.travel.min, (tsr_vec3){size.x / 2, -0.002f * half, size.z / 2});
    return tsr_mat4_multiply(tsr_mat4_translation(under),
                             tsr_mat4_scaling((tsr_vec3){half, half, half}));
}

tsr_bounds ground_bounds(void)
{
    return tsr_bounds_transform(ground_to_world(), (tsr_bounds){{-1, 0, -1}, {1, 0, 1}});
}

tsr_pass ground_pass(const tsr_pass *casters)
{
    const tsr_mat4 upward = {{[0] = 1, [9] = -1, [6] = 2 / highest, [14] = -1, [15] = 1}};
    const tsr_shadow_map map = {
        {room->heights, SIDE, SIDE},
        .view_projection = tsr_mat4_multiply(upward, tsr_mat4_inverse(ground_to_world())),
    };
    return tsr_shadow_pass(&map, casters->draws, casters->draw_count);
}

/* A box filter down the columns, which writes them out as rows. */
static void blur_and_turn(int32_t *out, const int32_t *in, int radius)
{
    int32_t sums[SIDE] = {0};
    const int32_t share = 65536 / (2 * radius + 1);
    for (int y = -radius; y < SIDE; y++) {
        for (int x = 0; y + radius < SIDE && x < SIDE; x++)
            sums[x] += in[(y + radius) * SIDE + x];
        for (int x = 0; y >= 0 && x < SIDE; x++)
            out[x * SIDE + y] = sums[x] * share >> 16;
        for (int x = 0; y >= radius && x < SIDE; x++)
            sums[x] -= in[(y - radius) * SIDE + x];
    }
}

static void darken(const layer *which)
{
    for (size_t i = 0; i < TEXELS; i++) {
        const float nearness = 1 - room->heights[i] * (highest / which->height);
        room->shade[0][i] = nearness > 0 ? (int32_t)(WHOLE * nearness) : 0;
    }
    for (int turn = 0; turn < 6; turn++)
        blur_and_turn(room->shade[~turn & 1], room->shade[turn & 1], which->radius);
    for (size_t i = 0; i < TEXELS; i++)
        room->light[i] *= 1 - (float)room->shade[0][i] * (which->darkness / WHOLE);
}

tsr_draw ground_draw(void)
{
    static const tsr_vec3 corners[] = {{-1, 0, -1}, {-1, 0, 1}, {1, 0, 1}, {1, 0, -1}};
    static const float uvs[] = {0, 0, 0, 1, 1, 1, 1, 0};
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    static const tsr_mesh square = {.positions.data = corners,
                                    .uvs.data = uvs,
                                    .vertex_count = 4,
                                    .indices = indices,
                                    .index_count = 6};
    static tsr_texture shadow;
    static const tsr_material shaded = {
        .texture = &shadow, .alpha_mode = TSR_ALPHA_BLEND, .unlit = true};
    static tsr_mat4 place;

    for (size_t i = 0; i < TEXELS; i++)
        room->light[i] = 1;
    for (size_t i = 0; i < COUNT_OF(layers); i++)
        darken(&layers[i]);
    for (size_t i = 0; i < TEXELS; i++)
        room->texels[i] = (uint32_t)(255 * (1 - room->light[i]) + 0.5f) << 24;
    demo_check(tsr_texture_view(&shadow, room->texels, SIDE, SIDE, 1), "cannot make the ground");
    shadow.wrap_u = shadow.wrap_v = TSR_WRAP_CLAMP;
    place = ground_to_world();
    return (tsr_draw){&square, &shaded, .transforms = &place};
}
