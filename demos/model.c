/* The viewer: the baked model that came with the program, or a knot when none did. */
#include "demos/common/demo.h"
#include "demos/common/paint.h"
#include "demos/common/shapes.h"
#include "demos/viewer/ground.h"
#include "demos/viewer/lights.h"
#include "demos/viewer/points.h"
#include "demos/viewer/shadows.h"

#define STUDIO_DEFAULTS "shading=pbr shadows=on msaa=4 background=b9bfc9"

static char name[1024], camera_name[256], variant_name[256];
static bool wireframe, lamps = true, thin = true;
static double sun[3]; /* All zero: the look's own. */
static double exposure = 1, point_size = 2;

static tsr_model model;
static tsr_draw *draws; /* Of the frame: the model's, and then the ground. */
static float *shadow_texels;

/* ---- Setting up ---- */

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

static bool has_triangles(void)
{
    return model.draws[0].primitive == TSR_PRIMITIVE_TRIANGLES;
}

static void choose_look(demo_state *state)
{
    scene_options *options = &state->options;
    if (options->look == LOOK_UNSET)
        options->look = options->frames ? LOOK_PLAIN : LOOK_STUDIO;
    if (options->look == LOOK_PLAIN)
        return;
    char ignored[1];
    text error = text_in(ignored, sizeof ignored);
    scene_options studio = *options;
    scene_options_parse(&studio, NULL, STUDIO_DEFAULTS, &error);
    scene_options_parse(&studio, NULL, state->command_line, &error);
    options->shading = studio.shading;
    options->shadows = studio.shadows;
    options->msaa = studio.msaa;

    /* Bare points and lines are mostly white, and have no shading to set them off. */
    if (has_triangles())
        options->background = studio.background;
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

    const bool shadows_were_asked = state->options.shadows;
    choose_look(state);
    draws = memory_allocate((model.draw_count + 1) * sizeof *draws);
    staging_set_up(state, &model, draws, camera_name, variant_name);
    lights_set_up(state);
    points_set_up(state, &model, (float)point_size, thin);
    if (staged.is_studio)
        ground_set_up();
    if (shadows_were_asked || (state->options.shadows && state->options.frames))
        shadow_texels = memory_allocate(SHADOWS_BYTES);

    if (*name)
        state->scene = name;
    state->limits.width = MAX(state->limits.width, SHADOWS_SIZE);
    state->limits.height = MAX(state->limits.height, SHADOWS_SIZE);
    state->limits.draws = model.draw_count + 1;
}

/* The maps are large, so a live run that did not ask for them does without if memory is short. */
static void prepare(demo_state *state)
{
    if (state->options.shadows && !shadow_texels)
        shadow_texels = memory_try_allocate(SHADOWS_BYTES);
    state->options.shadows = state->options.shadows && shadow_texels;
}

/* ---- A frame ---- */

/* Returns a pass of those that have triangles. They come before the lines and points. */
static tsr_pass list_draws(void)
{
    tsr_pass solids = {.draws = draws};
    for (uint32_t i = 0; i < model.draw_count; i++) {
        draws[i] = staged.pose.draws[i];
        solids.draw_count += draws[i].primitive == TSR_PRIMITIVE_TRIANGLES;
        if (wireframe && draws[i].primitive == TSR_PRIMITIVE_TRIANGLES)
            draws[i].primitive = TSR_PRIMITIVE_WIREFRAME;
    }
    return solids;
}

static tsr_lighting choose_lighting(const demo_state *state, bool pbr)
{
    const tsr_vec3 asked = {(float)sun[0], (float)sun[1], (float)sun[2]};
    tsr_lighting lighting = lights_surroundings(state);
    lighting.exposure *= (float)exposure;
    if (!pbr)
        lighting.sun = tsr_lit_sun();
    else if (tsr_vec3_length(asked) > 0)
        lighting.sun = tsr_vec3_normalize(asked);
    return lighting;
}

static void draw(demo_state *state)
{
    static tsr_lighting lighting;
    const scene_options *options = &state->options;
    const bool effects = state->quality.effects && options->shading != SHADING_UNLIT && !wireframe;
    const bool pbr = effects && options->shading == SHADING_PBR;
    const bool shadows = effects && options->shadows && has_triangles();
    const bool grounded = shadows && staged.is_studio && !staged.inside.kind;

    staging_play(state);
    state->subject.beyond =
        grounded ? tsr_bounds_join(staged.pose.bounds, ground_bounds()) : staged.pose.bounds;
    demo_place_camera(state);
    const tsr_pass solids = list_draws();
    if (grounded) {
        const tsr_pass from_below = ground_pass(&solids);
        demo_render(state, &from_below, 1);
        draws[model.draw_count] = ground_draw();
    }

    tsr_pass passes[SHADOWS_MOST_MAPS + 1];
    lighting = choose_lighting(state, pbr);
    const uint32_t maps =
        shadows ? shadows_fit(&lighting, shadow_texels, &state->camera, &solids, passes) : 0;
    tsr_pass *picture = &passes[maps];
    *picture = demo_pass(state, draws, model.draw_count + grounded);
    picture->uniforms = &lighting;
    if (pbr || shadows)
        picture->shading = pbr ? tsr_shading_pbr : tsr_shading_lit_shadowed;
    if (pbr && lamps)
        lights_add_lamps(&lighting, picture);
    points_draw(draws, picture, &state->camera);
    demo_render(state, passes, maps + 1);
}

/* ---- Keys, the HUD and reports ---- */

static void step(demo_state *state, choice *list)
{
    if (list->count) {
        choice_step(list);
        staging_arrange(state);
    }
}

static void next_animation(demo_state *state)
{
    step(state, &staged.animation);
}

static void next_variant(demo_state *state)
{
    step(state, &staged.variant);
}

static void next_camera(demo_state *state)
{
    state->options.eye[0] = state->options.target[0] = state->options.fov = __builtin_nan("");
    demo_reset_camera();
    step(state, &staged.camera);
}

/* Only the file's camera can give a tilted or an orthographic picture. */
static const char *camera_options(const demo_state *state, int digits)
{
    static char buffer[256];
    text words = text_in(buffer, sizeof buffer);
    camera_print(&state->camera, model.origin, digits, &words);
    if (staged.camera.chosen != TSR_AT_REST)
        text_add(&words, " camera=%u", staged.camera.chosen);
    return buffer;
}

static void add_camera(const demo_state *state, report *line)
{
    report_text(line, "camera", camera_options(state, 9));
}

static void add_to_result(const demo_state *state, report *result)
{
    add_camera(state, result);
    points_report(result);
}

static void report_camera(demo_state *state)
{
    report line;
    report_begin(&line, "camera");
    add_camera(state, &line);
    report_end(&line);
}

static void draw_hud(demo_state *state, hud *display)
{
    const choice *lists[] = {&staged.animation, &staged.camera, &staged.variant};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        char buffer[64];
        text value = text_in(buffer, sizeof buffer);
        choice_print(lists[i], &value);
        if (lists[i]->count)
            hud_row(display, lists[i]->option, HUD_TEXT, "%s", buffer);
    }
    hud_label(display, display->free.x, hud_take_bottom(display, display->row), HUD_LEFT, HUD_DIM,
              "%s", camera_options(state, 4));
}

const demo this_demo = {
    .name = "model",
    .hint = "Arrows turn, + and - zoom, w a s d walk inside. Press o to see how it is drawn.",
    .options =
        (const option[]){
            {"name", OPTION_TEXT, name, .max = sizeof name,
             .meaning = "the scene's name in the HUD and the reports, in place of the file's"},
            {"camera", OPTION_TEXT, camera_name, .max = sizeof camera_name,
             .meaning = "one of the file's cameras, by its name or its number from 0, or off"},
            {"variant", OPTION_TEXT, variant_name, .max = sizeof variant_name,
             .meaning = "one of the file's sets of materials, by its name or its number, or off"},
            {"wireframe", OPTION_SWITCH, &wireframe, .key = 'x', .help = "wireframe",
             .meaning = "draw only the triangles' edges"},
            {"sun", OPTION_POINT, sun, .min = -1000, .max = 1000,
             .meaning = "with pbr, the direction toward the sun; 0,0,0 keeps the usual one"},
            {"exposure", OPTION_NUMBER, &exposure, .min = 0.01, .max = 100,
             .meaning = "with pbr, a factor for all light"},
            {"lamps", OPTION_SWITCH, &lamps, .meaning = "with pbr, the file's own lights"},
            {"point-size", OPTION_NUMBER, &point_size, .min = 1, .max = 64,
             .meaning = "the side of a point, in pixels"},
            {"thin", OPTION_SWITCH, &thin,
             .meaning = "draw only as many points of a large cloud as cover its pixels"},
            {0},
        },
    .keys =
        (const demo_key[]){
            {'j', "next animation", next_animation},
            {'g', "next camera", next_camera},
            {'f', "next variant", next_variant},
            {'p', "print the camera", report_camera},
            {0},
        },
    .has_effects = true,
    .setup = setup,
    .prepare = prepare,
    .draw = draw,
    .hud = draw_hud,
    .report = add_to_result,
};
