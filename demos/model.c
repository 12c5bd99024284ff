/* The viewer: the baked model that came with the program, or a knot when none did. */
#include "demos/common/demo.h"
#include "demos/common/paint.h"
#include "demos/common/shapes.h"

#define SHADOW_SIZE 2048
#define SHADOW_BYTES (sizeof(float) * SHADOW_SIZE * SHADOW_SIZE)

static char name[1024];
static bool wireframe;
static double sun[3]; /* All zero: the daylight's own. */
static double exposure = 1;

static tsr_model model;
static tsr_draw *wire_draws;
static tsr_lighting lighting;
static tsr_shadow_map shadow_map = {.depth = {NULL, SHADOW_SIZE, SHADOW_SIZE}};

static void open_model(const void *file, size_t file_size)
{
    char buffer[320];
    text what = text_in(buffer, sizeof buffer);
    text_add(&what, "cannot open the model%s%s", *name ? " " : "", name);

    size_t size;
    demo_check(tsr_model_size(file, file_size, &size), buffer);
    demo_check(tsr_model_open(&model, memory_allocate(size), size, file, file_size), buffer);
}

static uint32_t knot_color(float u, float v, const void *parameters)
{
    (void)parameters;
    float stripe = 0.5f + 0.5f * tsr_sin(2 * TSR_PI * (40 * u + 2 * v));
    return paint_mix(paint_wheel(u), PAINT_IVORY, CLAMP(8 * stripe - 6.5f, 0, 0.8f));
}

static void make_knot(void)
{
    static tsr_material material;
    static tsr_draw knot;
    shape_builder builder = {0};
    tsr_mat4 upright = tsr_mat4_rotation((tsr_vec3){1, 0, 0}, tsr_radians(70));
    builder.transform = &upright;
    shape_knot(&builder, 2, 3, 1.0f, 0.24f, 420, 28);
    material.texture = paint_texture(1024, 128, knot_color, NULL);
    knot = (tsr_draw){.mesh = shape_pack(&builder), .material = &material};
    model = (tsr_model){.draws = &knot, .draw_count = 1, .bounds = knot.mesh->bounds};
}

static void setup(demo_state *state)
{
    const platform_machine *machine = platform_describe();
    if (machine->model)
        open_model(machine->model, machine->model_size);
    else if (*name)
        fail("the model %s was not loaded. The boot loader may have had too little memory for it.",
             name);
    else
        make_knot();

    wire_draws = memory_allocate(model.draw_count * sizeof *wire_draws);
    for (uint32_t i = 0; i < model.draw_count; i++) {
        wire_draws[i] = model.draws[i];
        wire_draws[i].primitive = TSR_PRIMITIVE_WIREFRAME;
    }

    if (state->options.shadows)
        shadow_map.depth.values = memory_allocate(SHADOW_BYTES);
    state->limits.width = MAX(state->limits.width, SHADOW_SIZE);
    state->limits.height = MAX(state->limits.height, SHADOW_SIZE);

    if (*name)
        state->scene = name;
    state->limits.draws = MAX(model.draw_count, 1);
    state->subject.bounds = model.bounds;
    __builtin_memcpy(state->subject.origin, model.origin, sizeof model.origin);
}

/* The map is large, so a run that starts without shadows gets one only when the key asks. */
static void prepare(demo_state *state)
{
    if (state->options.shadows && !shadow_map.depth.values)
        shadow_map.depth.values = memory_try_allocate(SHADOW_BYTES);
    state->options.shadows = state->options.shadows && shadow_map.depth.values;
}

static void set_lighting(const demo_state *state, bool pbr)
{
    tsr_vec3 asked = {(float)sun[0], (float)sun[1], (float)sun[2]};
    lighting = tsr_daylight(state->camera.eye);
    lighting.exposure = (float)exposure;
    if (!pbr)
        lighting.sun = tsr_lit_sun();
    else if (tsr_vec3_length(asked) > 0)
        lighting.sun = tsr_vec3_normalize(asked);
}

static void draw(demo_state *state)
{
    const scene_options *options = &state->options;
    bool effects = state->quality.effects && options->shading != SHADING_UNLIT && !wireframe;
    bool pbr = effects && options->shading == SHADING_PBR;
    bool shadows = effects && options->shadows;
    set_lighting(state, pbr);

    tsr_pass passes[2];
    uint32_t count = 0;
    if (shadows) {
        tsr_shadow_fit(&shadow_map, lighting.sun, model.bounds, 0);
        lighting.shadows = &shadow_map;
        passes[count++] = tsr_shadow_pass(&shadow_map, model.draws, model.draw_count);
    }
    tsr_pass *picture = &passes[count++];
    *picture = demo_pass(state, wireframe ? wire_draws : model.draws, model.draw_count);
    picture->uniforms = &lighting;
    if (pbr || shadows)
        picture->shading = pbr ? tsr_shading_pbr : tsr_shading_lit_shadowed;
    demo_render(state, passes, count);
}

const demo this_demo = {
    .name = "model",
    .hint = "Arrows turn, + and - zoom, w a s d walk inside. Press o to see how it is drawn.",
    .options =
        (const option[]){
            {"name", OPTION_TEXT, name, .max = sizeof name,
             .meaning = "the scene's name in the HUD and the reports, in place of the file's"},
            {"wireframe", OPTION_SWITCH, &wireframe, .key = 'x', .help = "wireframe",
             .meaning = "draw only the triangles' edges"},
            {"sun", OPTION_POINT, sun, .min = -1000, .max = 1000,
             .meaning = "with pbr, the direction toward the sun; 0,0,0 keeps the usual one"},
            {"exposure", OPTION_NUMBER, &exposure, .min = 0.01, .max = 100,
             .meaning = "with pbr, a factor for all light"},
            {0},
        },
    .has_effects = true,
    .setup = setup,
    .prepare = prepare,
    .draw = draw,
};
