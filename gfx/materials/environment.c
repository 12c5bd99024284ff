/* Turns the light from every direction into an image with blurred levels, and into irradiance. */
#include <tessera/effects.h>

#define SIZE TSR_ENVIRONMENT_SIZE
#define TEXELS ((size_t)SIZE * SIZE)

size_t tsr_environment_size(void)
{
    return tsr_texture_size(SIZE, SIZE) + (TEXELS + TEXELS / 4) * sizeof(tsr_vec3);
}

/* The point of the octahedron |x| + |y| + |z| = 1 that a texel shows. */
static tsr_vec3 point_of(size_t column, size_t row)
{
    const float u = ((float)column + 0.5f) * 2 / SIZE - 1, v = ((float)row + 0.5f) * 2 / SIZE - 1;
    const float y = 1 - __builtin_fabsf(u) - __builtin_fabsf(v), fold = y < 0 ? -y : 0;
    return (tsr_vec3){u < 0 ? u + fold : u - fold, y, v < 0 ? v + fold : v - fold};
}

/* Spherical harmonics up to the second degree, each scaled by what a matt surface makes of it. */
static void add_irradiance(tsr_vec3 sums[9], tsr_vec3 light, tsr_vec3 d, float share_of_sphere)
{
    const float terms[9] = {1,
                            2 * d.x,
                            2 * d.y,
                            2 * d.z,
                            3.75f * d.x * d.y,
                            3.75f * d.y * d.z,
                            3.75f * d.z * d.x,
                            0.9375f * (d.x * d.x - d.z * d.z),
                            0.3125f * (3 * d.y * d.y - 1)};
    for (size_t i = 0; i < 9; i++)
        sums[i] = tsr_vec3_add(sums[i], tsr_vec3_scale(light, terms[i] * share_of_sphere));
}

static uint32_t to_byte(float share)
{
    return share > 0 ? share < 1 ? (uint32_t)(255 * share + 0.5f) : 255 : 0;
}

/* Alpha takes about the root of the brightness, so that both factors keep many steps. */
static uint32_t encode(tsr_vec3 light)
{
    const float roots[3] = {tsr_sqrt(light.x / TSR_MOST_RADIANCE),
                            tsr_sqrt(light.y / TSR_MOST_RADIANCE),
                            tsr_sqrt(light.z / TSR_MOST_RADIANCE)};
    float peak = 0.001f;
    for (size_t i = 0; i < 3; i++)
        peak = roots[i] > peak ? roots[i] : peak;
    uint32_t texel = to_byte(tsr_sqrt(peak));
    const float scale = 255 / (float)texel;
    for (size_t i = 0; i < 3; i++)
        texel = texel << 8 | to_byte(roots[i] * scale);
    return texel;
}

/* With weights of 1, 3, 3, 1 each way, which blur more evenly than a box does. */
static void halve(tsr_vec3 *half, const tsr_vec3 *whole, int size)
{
    for (int i = 0; i < size * size / 4; i++) {
        half[i] = (tsr_vec3){0, 0, 0};
        for (int tap = 0; tap < 16; tap++) {
            int x = i % (size / 2) * 2 + tap % 4 - 1, y = i / (size / 2) * 2 + tap / 4 - 1;
            x += (x < 0) - (x == size);
            y += (y < 0) - (y == size);
            const float weight = (tap % 4 % 3 ? 3.0f : 1.0f) * (tap / 4 % 3 ? 3.0f : 1.0f) / 64;
            half[i] = tsr_vec3_add(half[i], tsr_vec3_scale(whole[y * size + x], weight));
        }
    }
}

tsr_status tsr_environment_init(tsr_environment *environment, void *memory, size_t size,
                                tsr_radiance *radiance, const void *parameters)
{
    if (!environment || !memory || !radiance)
        return TSR_ERROR_NULL_ARGUMENT;
    if (size < tsr_environment_size())
        return TSR_ERROR_MEMORY_TOO_SMALL;
    *environment = (tsr_environment){0};
    tsr_texture *image = &environment->radiance;
    const tsr_status status = tsr_texture_view(image, memory, SIZE, SIZE, TSR_ENVIRONMENT_LEVELS);
    if (status != TSR_OK)
        return status;
    image->wrap_u = image->wrap_v = TSR_WRAP_CLAMP;

    tsr_vec3 *lights[2] = {(tsr_vec3 *)((char *)memory + tsr_texture_size(SIZE, SIZE))};
    lights[1] = lights[0] + TEXELS;
    for (size_t i = 0; i < TEXELS; i++) {
        const tsr_vec3 point = point_of(i % SIZE, i / SIZE), direction = tsr_vec3_normalize(point);
        const float length = tsr_vec3_length(point);
        lights[0][i] = radiance(direction, parameters);
        add_irradiance(environment->irradiance, lights[0][i], direction,
                       1 / (TSR_PI * (float)TEXELS * length * length * length));
    }
    for (int level = 0; level < TSR_ENVIRONMENT_LEVELS; level++) {
        const int side = SIZE >> level;
        for (int i = 0; i < side * side; i++)
            ((uint32_t *)memory)[image->offsets[level] + i] = encode(lights[level % 2][i]);
        halve(lights[(level + 1) % 2], lights[level % 2], side);
    }
    return TSR_OK;
}
