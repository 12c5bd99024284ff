/* The default light, and the camera and pass through which the sun sees a scene. */
#include "daylight.h"

#define BORDER 4.0f /* Texels round the box, for the filter and for snapping. */

const tsr_lighting tsr_default_lighting = {
    .sun = {-0.449438542f, 0.878902078f, 0.15980038f}, /* (-0.45, 0.88, 0.16), made of length 1. */
    .sunlight = {0.8f, 0.76f, 0.68f},
    .zenith = {0.5f, 0.58f, 0.74f},
    .horizon = {0.95f, 0.94f, 0.92f},
    .ground = {0.36f, 0.33f, 0.29f},
    .exposure = 1,
};

tsr_lighting tsr_daylight(tsr_vec3 eye)
{
    tsr_lighting lighting = tsr_default_lighting;
    lighting.eye = eye;
    return lighting;
}

tsr_vec3 tsr_lit_sun(void)
{
    return tsr_vec3_normalize((tsr_vec3){1, 2, 3});
}

/* Half the length of a box along an axis. A flat box still gets some. */
static float half_extent(tsr_vec3 half_size, tsr_vec3 axis)
{
    tsr_vec3 unsigned_axis = {__builtin_fabsf(axis.x), __builtin_fabsf(axis.y),
                              __builtin_fabsf(axis.z)};
    return tsr_vec3_dot(half_size, unsigned_axis) + 0.001f * tsr_vec3_length(half_size) + 1e-18f;
}

/* One row of a matrix: point . axis x scale + offset. */
static void set_row(tsr_mat4 *matrix, int row, tsr_vec3 axis, float scale, float offset)
{
    matrix->m[row] = axis.x * scale;
    matrix->m[row + 4] = axis.y * scale;
    matrix->m[row + 8] = axis.z * scale;
    matrix->m[row + 12] = offset;
}

/* Lays the map's columns (0) or rows (1) along an axis, and returns the step between them. */
static tsr_vec3 lay_texels(tsr_shadow_map *map, int which, tsr_vec3 axis, tsr_vec3 centre,
                           tsr_vec3 half_size)
{
    float half_count = 0.5f * (float)(which ? map->depth.height : map->depth.width);
    float texel = half_extent(half_size, axis) / (half_count - BORDER);
    float middle = tsr_floor(tsr_vec3_dot(centre, axis) / texel);
    float to_clip = (which ? -1.0f : 1.0f) / half_count; /* Rows count down. */
    set_row(&map->view_projection, which, axis, to_clip / texel, -middle * to_clip);
    set_row(&map->world_to_texels, which, axis, 1 / texel, half_count - 0.5f - middle);
    return tsr_vec3_scale(axis, texel);
}

void tsr_shadow_fit(tsr_shadow_map *map, tsr_vec3 sun, tsr_bounds box, float reach)
{
    tsr_vec3 half_size = tsr_vec3_scale(tsr_vec3_sub(box.max, box.min), 0.5f);
    tsr_vec3 centre = tsr_vec3_add(box.min, half_size);
    bool overhead = sun.x * sun.x + sun.z * sun.z < 1e-6f;
    tsr_vec3 up = overhead ? (tsr_vec3){0, 0, -1} : (tsr_vec3){0, 1, 0};
    tsr_vec3 right = tsr_vec3_normalize(tsr_vec3_cross(up, sun));

    map->view_projection = map->world_to_texels = tsr_mat4_identity();
    map->column_step = lay_texels(map, 0, right, centre, half_size);
    map->row_step = lay_texels(map, 1, tsr_vec3_cross(right, sun), centre, half_size);

    float half_depth = half_extent(half_size, sun);
    float nearest = tsr_vec3_dot(centre, sun) + half_depth + reach;
    float range = 2 * half_depth + reach;
    set_row(&map->view_projection, 2, sun, -2 / range, 2 * nearest / range - 1);
    set_row(&map->world_to_texels, 2, sun, -1 / range, nearest / range);

    /* For rounding, and for surfaces that curve away from their normals. */
    map->depth_bias = (tsr_vec3_length(map->column_step) + tsr_vec3_length(map->row_step)) / range;
}

tsr_pass tsr_shadow_pass(const tsr_shadow_map *map, const tsr_draw *draws, uint32_t draw_count)
{
    return (tsr_pass){
        .depth = map->depth,
        .view_projection = map->view_projection,
        .double_sided = true,
        .draws = draws,
        .draw_count = draw_count,
        .shading = tsr_shading_unlit,
    };
}
