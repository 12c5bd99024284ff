/* The backdrop: a ball of sky with clouds, and two ranges of hills just inside it. */
#include "demos/city/city.h"
#include "demos/common/paint.h"

#define CLOUD_SIZE 512
#define HILL_SEGMENTS 280
#define DOME_RINGS 28
#define RINGS_BELOW 7

static city_part *dome, *hills;

static float fractal(float u, float v, uint32_t cells, int octaves, uint32_t seed)
{
    float sum = 0, weight = 0.5f;
    for (int i = 0; i < octaves; i++, cells *= 2) {
        sum += weight *
               (random_noise(u * (float)cells, v * (float)cells, cells, seed + (uint32_t)i) - 0.5f);
        weight *= 0.58f;
    }
    return 0.5f + sum;
}

static float density_at(const uint16_t *densities, uint32_t x, uint32_t y)
{
    return (float)densities[y % CLOUD_SIZE * CLOUD_SIZE + x % CLOUD_SIZE] / UINT16_MAX;
}

/* A cloud is bright where it is thin, and where there is less of it toward the sun. */
static uint32_t cloud_texel(float u, float v, const void *densities)
{
    uint32_t x = (uint32_t)(u * CLOUD_SIZE), y = (uint32_t)(v * CLOUD_SIZE);
    float density = density_at(densities, x, y);
    float sunward = density_at(densities, x - 5, y + 3);
    float cover = CLAMP((density - 0.52f) * 7, 0, 1);
    float light = CLAMP(0.9f + 4.5f * (density - sunward) - 0.55f * cover, 0, 1);
    cover = cover * cover * (3 - 2 * cover);
    return 0xff000000 | (uint32_t)(235 * cover) << 16 | (uint32_t)(255 * light) << 8;
}

static const tsr_texture *make_clouds(void)
{
    uint16_t *densities = memory_allocate(sizeof *densities * CLOUD_SIZE * CLOUD_SIZE);
    for (uint32_t y = 0; y < CLOUD_SIZE; y++) {
        for (uint32_t x = 0; x < CLOUD_SIZE; x++) {
            /* Sheared, so that the noise's grid does not show. */
            float density = fractal((float)(x + y) / CLOUD_SIZE, (float)y / CLOUD_SIZE, 7, 6, 11);
            densities[y * CLOUD_SIZE + x] = (uint16_t)(CLAMP(density, 0, 1) * UINT16_MAX);
        }
    }
    return paint_texture(CLOUD_SIZE, CLOUD_SIZE, cloud_texel, densities);
}

typedef struct hill_range {
    float radius, height, darkness;
    uint32_t seed;
} hill_range;

/* The foot of a hill is lost in the haze. */
static void hill_point(shape_vertex *vertex, float u, float v, const void *parameters)
{
    const hill_range *range = parameters;
    float crest = range->height * MAX(2.4f * fractal(u, 0, 11, 5, range->seed) - 0.55f, 0.05f);
    vertex->position = tsr_vec3_scale(shape_circle(u), range->radius);
    vertex->position.y = v > 0 ? -0.02f : crest;
    vertex->normal.y = 1;
    vertex->v = v > 0 ? 0 : range->darkness * (crest + 0.02f) / (range->height + 0.02f);
}

/* The rings crowd just above the horizon, where the colour changes fastest. */
static void dome_point(shape_vertex *vertex, float u, float v, const void *parameters)
{
    (void)parameters;
    float up = 1 - v * DOME_RINGS / (DOME_RINGS - RINGS_BELOW); /* From 1 at the zenith. */
    float below = -up * (DOME_RINGS - RINGS_BELOW) / RINGS_BELOW;
    tsr_vec3 meridian =
        shape_circle(up > 0 ? up * (0.06f + 0.19f * up * up) : -0.25f * below * below);
    vertex->position = tsr_vec3_scale(shape_circle(u), meridian.z);
    vertex->position.y = meridian.x;
    vertex->normal.y = 1;
}

void sky_build(shape_builder *builder)
{
    static const hill_range ranges[] = {{0.965f, 0.062f, 0.36f, 20}, {0.955f, 0.032f, 0.5f, 30}};
    tsr_material material = {.double_sided = true, .shader = &city_sky_shader};
    for (size_t i = 0; i < COUNT_OF(ranges); i++)
        shape_surface(builder, hill_point, &ranges[i], HILL_SEGMENTS, 1);
    hills = scene_add(builder, material, PART_BACKDROP | PART_MIRRORED);

    material.texture = make_clouds();
    shape_surface(builder, dome_point, NULL, 70, DOME_RINGS);
    dome = scene_add(builder, material, PART_BACKDROP | PART_MIRRORED);
    scene_place(hills, (tsr_vec3){0, 0, 0}, 0);
    scene_place(dome, (tsr_vec3){0, 0, 0}, 0);
}

void sky_surround(tsr_vec3 eye, float radius)
{
    *dome->places = *hills->places = tsr_mat4_multiply(
        tsr_mat4_translation(eye), tsr_mat4_scaling((tsr_vec3){radius, radius, radius}));
    hills->places->m[13] = 0.4f * __builtin_fabsf(eye.y); /* They sink as the eye climbs. */
}
