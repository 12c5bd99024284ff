/*
 * A flight through a city at sunset. A frame is three passes: what the sun sees, what the water
 * mirrors, and the picture. The folder city/ builds the place and shades it.
 */
#include "demos/city/city.h"

#define NEAR 4.0f
#define FAR 2500.0f
#define SKY_RADIUS 0.99f /* Of the far distance, and the air is opaque just inside the hills. */
#define AIR_RANGE 0.945f

#define SHADOW_WIDTH 1280
#define SHADOW_HEIGHT 640
#define SHADOW_RADIUS 560.0f
#define SHADOW_CEILING 300.0f
#define LONGEST_SHADOW 900.0f

#define MIRROR_SHRINK 4
#define MIRRORED_TREES 700.0f /* Their distance. */

enum {
    SHADOW_LIST,
    MIRROR_LIST,
    PICTURE_LIST
};

static bool fog = true, mirror = true, glass = true, traffic = true, census;
static double start, speed = 1;

static tsr_shadow_map shadow_map = {.depth = {NULL, SHADOW_WIDTH, SHADOW_HEIGHT}};
static uint32_t *mirror_pixels;
static tsr_texture mirror_texture;
static tsr_rect mirror_viewport;
static city_look look, mirror_look;

static struct {
    uint64_t fewest_submitted, fewest_in_view, most_in_view;
} counted = {UINT64_MAX, UINT64_MAX, 0};

static uint32_t mirror_size(uint32_t pixels)
{
    return pixels / MIRROR_SHRINK + 2;
}

static void setup(demo_state *state)
{
    shape_builder builder = {0};
    land_build(&builder);
    districts_build(&builder);
    landmarks_build(&builder);
    traffic_build(&builder);
    sky_build(&builder);

    shadow_map.depth.values = memory_allocate(sizeof(float) * SHADOW_WIDTH * SHADOW_HEIGHT);
    mirror_pixels = memory_allocate(sizeof *mirror_pixels * mirror_size(state->target.width) *
                                    mirror_size(state->target.height));
    state->limits.draws = scene_finish();
    state->limits.width = MAX(state->limits.width, SHADOW_WIDTH);
    state->limits.height = MAX(state->limits.height, SHADOW_HEIGHT);
    state->subject.bounds = (tsr_bounds){{-CITY_EDGE, 0, -CITY_EDGE}, {CITY_EDGE, 450, CITY_EDGE}};
}

static float city_time(const demo_state *state)
{
    return (float)(start + speed * state->time);
}

/* The blocks in view go with the square of the distance, so this keeps the share asked for. */
static camera fly(const demo_state *state)
{
    camera view = flight_camera(city_time(state));
    view.near = NEAR;
    view.far = FAR * tsr_sqrt(state->quality.distance);
    return view;
}

static float range_of(const demo_state *state)
{
    return AIR_RANGE * state->camera.far;
}

static uint32_t parts_left_out(void)
{
    return (glass ? 0 : PART_GLASS) | (traffic ? 0 : PART_MOVES);
}

/* ---- The sun's pass ---- */

/* Whether a shadow can reach the circle that the map serves. */
static bool shades_the_circle(const city_part *part, tsr_vec3 position)
{
    const tsr_vec3 sun = CITY_SUN;
    const tsr_bounds *box = &part->mesh->bounds;
    tsr_vec3 offset = tsr_vec3_sub(position, look.shadow_centre);
    float reach =
        CLAMP(offset.x * sun.x + offset.z * sun.z, 0, (position.y + 1.2f * box->max.y) / sun.y);
    float x = offset.x - reach * sun.x, z = offset.z - reach * sun.z;
    float radius = SHADOW_RADIUS + 1.5f * MAX(box->max.x, box->max.z);
    return x * x + z * z < radius * radius;
}

static tsr_pass shadow_pass(const camera *view)
{
    tsr_vec3 ahead = tsr_vec3_sub(view->target, view->eye);
    ahead = tsr_vec3_normalize((tsr_vec3){ahead.x, 0, ahead.z});
    tsr_vec3 centre = tsr_vec3_add(view->eye, tsr_vec3_scale(ahead, 0.72f * SHADOW_RADIUS));
    look.shadows = &shadow_map;
    look.shadow_centre = centre;
    look.per_shadow_radius = 1 / SHADOW_RADIUS;

    /* The sun sees the square corner first, so one this much smaller still spans the circle. */
    const float half = 0.78f * SHADOW_RADIUS;
    tsr_bounds box = {{centre.x - half, WATER_LEVEL, centre.z - half},
                      {centre.x + half, SHADOW_CEILING, centre.z + half}};
    tsr_shadow_fit(&shadow_map, CITY_SUN, box, LONGEST_SHADOW);

    tsr_pass pass = tsr_shadow_pass(&shadow_map, NULL, 0);
    pass.double_sided = false; /* Everything here is closed. */
    scene_fill(&pass, SHADOW_LIST,
               &(scene_filter){.required = PART_CASTS,
                               .refused = parts_left_out(),
                               .centre = centre,
                               .radius = SHADOW_RADIUS + LONGEST_SHADOW,
                               .small_radius = SHADOW_RADIUS,
                               .wanted = shades_the_circle});
    return pass;
}

/* ---- The water's pass ---- */

/* Whether it stands near enough to a bank, for its height, to show over the first row of roofs. */
static bool shows_in_water(const city_part *part, tsr_vec3 position)
{
    float inland = MAX(-position.z, position.z - RIVER_WIDTH);
    if (position.z < 0)
        inland = MIN(inland, __builtin_fabsf(position.x - BLOCK / 2) - BLOCK / 2);
    return (part->flags & PART_BACKDROP) || inland < MAX(BLOCK, 4 * part->mesh->bounds.max.y - 100);
}

/* No water shows above the horizon, so the mirror leaves out these of its rows. */
static uint32_t rows_of_sky(const camera *view, uint32_t height)
{
    tsr_vec3 ahead = tsr_vec3_sub(view->target, view->eye);
    float level = tsr_vec3_length((tsr_vec3){ahead.x, 0, ahead.z});
    float half_fov = tsr_radians(view->fov / 2);
    float below_middle = ahead.y * tsr_cos(half_fov) / (level * tsr_sin(half_fov) + 1e-6f);
    return (uint32_t)CLAMP((0.49f + 0.5f * below_middle) * (float)height, 0, (float)height - 2);
}

static tsr_pass mirror_pass(const demo_state *state, const tsr_pass *picture)
{
    uint32_t width = mirror_size(state->target.width), height = mirror_size(state->target.height);
    uint32_t skipped = rows_of_sky(&state->camera, height), rows = height - skipped;
    demo_check(tsr_texture_view(&mirror_texture, mirror_pixels, width, rows, 1), "cannot mirror");
    mirror_texture.wrap_u = mirror_texture.wrap_v = TSR_WRAP_CLAMP;
    mirror_look = look;
    mirror_look.eye.y = 2 * WATER_LEVEL - look.eye.y;
    look.mirror = &mirror_texture;
    look.mirror_u = 1 / (float)state->target.width;
    look.mirror_v = (float)height / (float)rows / (float)state->target.height;
    look.mirror_top = (float)skipped / (float)rows;

    /* Flipping the picture as well as the world keeps front faces anticlockwise. */
    tsr_mat4 flip = tsr_mat4_scaling((tsr_vec3){1, -1, 1});
    flip.m[13] = 2 * WATER_LEVEL;
    mirror_viewport = (tsr_rect){0, -(int32_t)skipped, (int32_t)width, (int32_t)height};
    tsr_pass pass = {
        .color = {.pixels = mirror_pixels, .width = width, .height = rows},
        .viewport_rect = &mirror_viewport,
        .view_projection = tsr_mat4_multiply(tsr_mat4_scaling((tsr_vec3){-1, 1, 1}),
                                             tsr_mat4_multiply(picture->view_projection, flip)),
        .uniforms = &mirror_look,
    };
    sky_surround(mirror_look.eye, SKY_RADIUS * state->camera.far);
    scene_fill(&pass, MIRROR_LIST,
               &(scene_filter){.required = PART_MIRRORED,
                               .refused = parts_left_out(),
                               .centre = look.eye,
                               .radius = range_of(state),
                               .small_radius = MIRRORED_TREES,
                               .wanted = shows_in_water});
    return pass;
}

/* ---- The picture ---- */

static tsr_pass picture_pass(const demo_state *state)
{
    float time = city_time(state), detail = state->quality.distance;
    look = (city_look){
        .eye = state->camera.eye,
        .time = time,
        .per_range = 1 / range_of(state),
        .lit = state->options.shading != SHADING_UNLIT,
        .glossy = state->options.shading == SHADING_PBR,
        .fog = fog,
    };
    traffic_move(time);
    sky_surround(look.eye, SKY_RADIUS * state->camera.far);

    tsr_pass pass = demo_pass(state, NULL, 0);
    pass.uniforms = &look;
    float fine_radius = detail < 1 ? detail * detail * range_of(state) : state->camera.far;
    scene_fill(&pass, PICTURE_LIST,
               &(scene_filter){.refused = parts_left_out(),
                               .centre = look.eye,
                               .radius = range_of(state),
                               .fine_radius = fine_radius,
                               .small_radius = fine_radius});
    return pass;
}

static void draw(demo_state *state)
{
    tsr_pass picture = picture_pass(state), passes[3];
    uint32_t count = 0;
    if (state->quality.effects && state->options.shadows && look.lit)
        passes[count++] = shadow_pass(&state->camera);
    if (state->quality.effects && mirror && look.glossy)
        passes[count++] = mirror_pass(state, &picture);
    passes[count++] = picture;
    demo_render(state, passes, count);
}

/* ---- Counting ---- */

/* The trace and the lists still hold the latest frame. */
static void count_triangles(const demo_state *state)
{
    if (!census || !state->trace.triangles)
        return;
    uint64_t in_view = census_in_view(&state->trace.main_pass, look.eye, range_of(state));
    counted.fewest_submitted = MIN(counted.fewest_submitted, state->trace.triangles);
    counted.fewest_in_view = MIN(counted.fewest_in_view, in_view);
    counted.most_in_view = MAX(counted.most_in_view, in_view);
}

static void prepare(demo_state *state)
{
    count_triangles(state);
}

static void report_counts(const demo_state *state, report *result)
{
    (void)state;
    if (!census)
        return;
    report_integer(result, "fewest_submitted", counted.fewest_submitted);
    report_integer(result, "fewest_in_view", counted.fewest_in_view);
    report_integer(result, "most_in_view", counted.most_in_view);
}

const demo this_demo = {
    .name = "city",
    .hint = "A million triangles and no GPU. Toggle shadows k, mirror e, fog f, shading l.",
    .defaults = "shading=pbr shadows=on",
    .options =
        (const option[]){
            {"fog", OPTION_SWITCH, &fog, .key = 'f', .help = "fog",
             .meaning = "the haze that takes the sky's colour with distance"},
            {"mirror", OPTION_SWITCH, &mirror, .key = 'e', .help = "the water's mirror",
             .meaning = "the city's image in the water, with pbr"},
            {"glass", OPTION_SWITCH, &glass, .key = 'g', .help = "glasshouses",
             .meaning = "draw the glasshouses"},
            {"traffic", OPTION_SWITCH, &traffic, .key = 'j', .help = "traffic",
             .meaning = "draw whatever moves"},
            {"start", OPTION_NUMBER, &start, .min = 0, .max = 10000,
             .meaning = "how many seconds into the flight to begin"},
            {"speed", OPTION_NUMBER, &speed, .min = 0, .max = 1000,
             .meaning = "how fast the flight's time runs"},
            {.name = "census",
             .kind = OPTION_SWITCH,
             .value = &census,
             .meaning = "count the triangles in view, for the result report"},
            {0},
        },
    .has_effects = true,
    .has_distance = true,
    .setup = setup,
    .draw = draw,
    .fly = fly,
    .prepare = prepare,
    .finish = count_triangles,
    .report = report_counts,
};
