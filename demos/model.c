/* The viewer: the baked model that came with the program, or a knot when none did. */
#include "demos/common/demo.h"
#include "demos/common/paint.h"
#include "demos/common/shapes.h"

static char name[1024];
static bool wireframe;

static tsr_model model;
static tsr_draw *wire_draws;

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

    if (*name)
        state->scene = name;
    state->limits.draws = MAX(model.draw_count, 1);
    state->subject.bounds = model.bounds;
    __builtin_memcpy(state->subject.origin, model.origin, sizeof model.origin);
}

static void draw(demo_state *state)
{
    tsr_pass pass = demo_pass(state, wireframe ? wire_draws : model.draws, model.draw_count);
    demo_render(state, &pass, 1);
}

const demo this_demo = {
    .name = "model",
    .hint = "Arrows turn, + and - zoom, w a s d walk inside. Press o to see how it is drawn.",
    .options =
        (const option[]){
            {"name", OPTION_TEXT, name, .max = sizeof name},
            {"wireframe", OPTION_SWITCH, &wireframe, .key = 'x', .help = "wireframe"},
            {0},
        },
    .has_effects = true,
    .setup = setup,
    .draw = draw,
};
