#include "demos/common/specimen.h"

#include "demos/common/paint.h"
#include "demos/common/shapes.h"

#define BEADS 14
#define SPOKES 56

enum {
    FLOOR,
    KNOT,
    BEAD,
    SPOKE,
    RIBBON,
    BUBBLE,
    PART_COUNT
};

static const camera home = {{0, 3.4f, 7.2f}, {0, 1.1f, 0}, .fov = 45, .near = 0.5f, .far = 40};
static const tsr_vec3 up = {0, 1, 0}, unscaled = {1, 1, 1};

static tsr_material materials[PART_COUNT];
static uint32_t instance_counts[PART_COUNT];
static tsr_draw draws[PART_COUNT];
static tsr_mat4 beads[BEADS], spokes[SPOKES], centre;

static void add_part(int part, shape_builder *builder, tsr_material material,
                     const tsr_mat4 *transforms, uint32_t count)
{
    materials[part] = material;
    instance_counts[part] = count;
    draws[part] = (tsr_draw){shape_pack(builder), &materials[part], transforms,
                             .instances = &instance_counts[part]};
}

static uint32_t ribbon_color(float u, float v, const void *parameters)
{
    (void)parameters;
    float wave = tsr_sin(2 * TSR_PI * (20 * u + v));
    return paint_mix(PAINT_IVORY & 0xffffff, PAINT_IVORY, 0.5f + 0.5f * wave);
}

static void place_instances(void)
{
    centre = tsr_mat4_translation((tsr_vec3){0, 1.7f, 0});
    for (uint32_t i = 0; i < BEADS; i++) {
        tsr_vec3 position = tsr_vec3_scale(shape_circle((float)i / BEADS), 3);
        position.y = 0.3f;
        beads[i] = shape_place(position, up, 0, unscaled);
    }
    for (uint32_t i = 0; i < SPOKES; i++)
        spokes[i] = tsr_mat4_rotation(up, 2 * TSR_PI * (float)i / SPOKES);
}

void specimen_setup(demo_state *state)
{
    shape_builder builder = {0};
    place_instances();

    shape_cylinder(&builder, 5.6f, 5.6f, 0.01f, 56);
    add_part(FLOOR, &builder,
             (tsr_material){.texture = paint_tiles(256, 16, PAINT_SLATE, PAINT_NIGHT)}, NULL, 1);

    tsr_mat4 upright = tsr_mat4_rotation((tsr_vec3){1, 0, 0}, tsr_radians(65));
    builder.transform = &upright;
    shape_knot(&builder, 2, 3, 1.0f, 0.22f, 280, 21);
    builder.transform = NULL;
    add_part(KNOT, &builder,
             (tsr_material){.texture = paint_clouds(128, 8, paint_hue(0), paint_hue(2))}, &centre,
             1);

    shape_sphere(&builder, 0.3f, 21, 14);
    add_part(BEAD, &builder, (tsr_material){.base_color = paint_new_color(paint_hue(4), 1)}, beads,
             BEADS);

    shape_triangle(&builder, (tsr_vec3){0, 0.02f, 0.5f}, (tsr_vec3){-0.04f, 0.02f, 5.5f},
                   (tsr_vec3){0.04f, 0.02f, 5.5f});
    add_part(SPOKE, &builder, (tsr_material){.base_color = paint_new_color(paint_hue(5), 1)},
             spokes, SPOKES);

    shape_torus(&builder, 2.2f, 0.12f, 56, 7);
    add_part(RIBBON, &builder,
             (tsr_material){.texture = paint_texture(512, 32, ribbon_color, NULL),
                            .alpha_mode = TSR_ALPHA_MASK,
                            .double_sided = true},
             &centre, 1);

    shape_sphere(&builder, 0.8f, 28, 14);
    add_part(BUBBLE, &builder,
             (tsr_material){.base_color = paint_new_color(paint_hue(6), 0.35f),
                            .alpha_mode = TSR_ALPHA_BLEND,
                            .double_sided = true},
             &centre, 1);

    state->subject = (camera_subject){.bounds = {{-6, 0, -6}, {6, 3, 6}}, .home = home};
}

void specimen_draw(demo_state *state)
{
    tsr_pass pass = demo_pass(state, draws, PART_COUNT);
    pass.clear_color = PAINT_NIGHT;
    demo_render(state, &pass, 1);
}

tsr_pass specimen_pass(tsr_surface target)
{
    return (tsr_pass){
        .color = target,
        .clear_color = PAINT_NIGHT,
        .view_projection =
            camera_view_projection(&home, (float)target.width / (float)target.height),
        .draws = draws,
        .draw_count = PART_COUNT,
    };
}
