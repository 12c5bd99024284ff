/* Translucent shapes that pass through each other. No order of draws could blend them rightly. */
#include "demos/common/paint.h"
#include "demos/common/random.h"
#include "demos/common/shapes.h"
#include "demos/common/studio.h"

#define RINGS 5
#define MAX_PIECES 256

typedef enum form {
    FORM_RING,
    FORM_BALL,
    FORM_CUBE,
    FORM_PANE,
    FORM_COUNT,
} form;

static const tsr_mesh *meshes[2][FORM_COUNT]; /* Coarse and fine. */
static tsr_draw draws[2 + MAX_PIECES];
static tsr_color colors[1 + MAX_PIECES];
static tsr_material materials[1 + MAX_PIECES];
static tsr_mat4 transforms[1 + MAX_PIECES];
static uint32_t draw_count;

static uint32_t shape_count = 32;
static bool reversed;

static void setup(demo_state *state)
{
    shape_builder builder = {0};
    for (uint32_t fine = 0; fine < 2; fine++) {
        shape_torus(&builder, 1, 0.06f, fine ? 112 : 28, fine ? 14 : 4);
        meshes[fine][FORM_RING] = shape_pack(&builder);
        shape_sphere(&builder, 1, fine ? 56 : 14, fine ? 28 : 7);
        meshes[fine][FORM_BALL] = shape_pack(&builder);
        shape_box(&builder, (tsr_vec3){1.35f, 1.35f, 1.35f});
        meshes[fine][FORM_CUBE] = shape_pack(&builder);
        shape_cylinder(&builder, 1.35f, 1.35f, 0.08f, fine ? 56 : 14);
        meshes[fine][FORM_PANE] = shape_pack(&builder);
    }
    state->subject.home =
        (camera){{0, 5.9f, 8.5f}, {0, -0.75f, 0}, .fov = 40, .near = 0.5f, .far = 60};
}

static void add(const demo_state *state, form which, tsr_mat4 transform, tsr_color color)
{
    uint32_t index = draw_count++ - 1;
    transforms[index] = transform;
    colors[index] = color;
    materials[index] = (tsr_material){
        .base_color = &colors[index],
        .alpha_mode = color.a < 1 ? TSR_ALPHA_BLEND : TSR_ALPHA_OPAQUE,
        .double_sided = which == FORM_CUBE,
    };
    draws[1 + index] = (tsr_draw){meshes[state->quality.effects][which], &materials[index],
                                  .transforms = &transforms[index]};
}

static tsr_vec3 all(float size)
{
    return (tsr_vec3){size, size, size};
}

/* Rings that tumble through each other round a solid core, inside a garland of shapes. */
static void arrange(const demo_state *state)
{
    float time = state->time;
    random_source source = {11};

    draws[0] = studio_backdrop(state);
    draw_count = 1;
    add(state, FORM_BALL, tsr_mat4_scaling(all(0.62f)), paint_color(PAINT_IVORY, 1));
    for (uint32_t i = 0; i < RINGS; i++) {
        tsr_vec3 axis = shape_circle((float)i / RINGS);
        float tilt = 0.8f + 0.23f * time;
        add(state, FORM_RING, shape_place(all(0), axis, tilt, all(1.9f)),
            paint_color(paint_hue(2 + i), 0.3f));
    }

    uint32_t count = 1 + (uint32_t)((float)(shape_count - RINGS - 1) * state->quality.distance);
    for (uint32_t i = 0; i < count; i++) {
        float along = (float)i / (float)count;
        tsr_vec3 axis = random_direction(&source);
        float size = random_between(&source, 0.55f, 0.8f);
        tsr_vec3 place = tsr_vec3_scale(shape_circle(along), 3.35f + 0.35f * axis.x);
        place.y = 0.55f * tsr_sin(6 * TSR_PI * along + 0.7f * time);
        add(state, FORM_BALL + i % 3, shape_place(place, axis, (float)i + 0.45f * time, all(size)),
            paint_color(paint_wheel(along + 0.13f * (float)(i % 3)), i % 3 == 1 ? 0.2f : 0.32f));
    }
}

static void draw(demo_state *state)
{
    arrange(state);
    for (uint32_t i = 0; reversed && i < draw_count / 2; i++) {
        tsr_draw first = draws[i];
        draws[i] = draws[draw_count - 1 - i];
        draws[draw_count - 1 - i] = first;
    }
    tsr_pass pass = studio_pass(state, draws, draw_count, 30, 60);
    demo_render(state, &pass, 1);
}

static void show(demo_state *state, hud *display)
{
    const tsr_stats *stats = &state->trace.stats;
    hud_row(display, "glass shapes", HUD_TEXT, "%u", draw_count - 2);
    hud_row(display, "draw order", HUD_ACCENT, "%s", reversed ? "reversed" : "forward");
    hud_row(display, "fragments", HUD_TEXT, "%s", hud_count(stats->fragments_shaded).digits);
    hud_row(display, "extra rounds", stats->extra_blend_passes ? HUD_WARNING : HUD_TEXT, "%s",
            hud_count(stats->extra_blend_passes).digits);
}

const demo this_demo = {
    .name = "glass",
    .hint = "Layers are sorted in each pixel. x reverses the draws, and nothing changes.",
    .defaults = "orbit=0.12",
    .options =
        (const option[]){
            {"shapes", OPTION_LISTED, &shape_count, "16 32 64 256", .key = 'g',
             .help = "number of shapes", .meaning = "the number of glass shapes"},
            {"reverse", OPTION_SWITCH, &reversed, .key = 'x', .help = "reverse the draws",
             .meaning = "submit the draws backwards, which gives the same picture"},
            {0},
        },
    .has_distance = true,
    .setup = setup,
    .draw = draw,
    .hud = show,
};
