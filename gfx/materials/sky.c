/* The sky: one triangle over the whole view, just inside the far plane, coloured by direction. */
#include <tessera/lighting.h>

#include "daylight.h"

#define DEPTH 0x1.fffff8p-1f /* In clip space. A few steps of a float below the far plane. */
#define SUN_EDGE 0.9995f     /* The cosine of its radius. */
#define HAZE_HEIGHT 0.25f    /* The sine of the angle up to which fog covers the sky. */

TSR_INLINE tsr_vec3 row_of(const tsr_mat4 *matrix, size_t row)
{
    return (tsr_vec3){matrix->m[row], matrix->m[row + 4], matrix->m[row + 8]};
}

/* The mesh's corners are in clip space. The direction through one is square to two planes. */
TSR_INLINE tsr_vf4 vertex(const tsr_vertices *in, tsr_vf *varyings)
{
    const tsr_mat4 *camera = &in->draw->pass->view_projection;
    const tsr_vf3 corner = tsr_read_position(in), w = tsr_vf3_splat(row_of(camera, 3));
    const tsr_vf3 across = tsr_vf3_add_scaled(tsr_vf3_splat(row_of(camera, 0)), w, -corner.x);
    const tsr_vf3 up = tsr_vf3_add_scaled(tsr_vf3_splat(row_of(camera, 1)), w, -corner.y);

    /* A mirrored camera would give the opposite. */
    const tsr_vec3 ahead = tsr_vec3_cross(row_of(camera, 1), row_of(camera, 0));
    const float sign = tsr_vec3_dot(ahead, row_of(camera, 2)) < 0 ? -1.0f : 1.0f;
    const tsr_vf scale = tsr_vf_splat(sign / tsr_vec3_length(ahead));
    tsr_write_vf3(varyings, tsr_vf3_scale(tsr_vf3_cross(up, across), scale));
    return (tsr_vf4){corner.x, corner.y, tsr_vf_splat(DEPTH), tsr_vf_splat(1)};
}

TSR_INLINE tsr_vi pixel(const tsr_pixels *in)
{
    const tsr_lighting *given = in->draw->pass->uniforms;
    const tsr_lighting *lighting = given ? given : &tsr_default_lighting;
    const tsr_vf3 direction = tsr_vf3_normalize(tsr_varying_vf3(in, 0));

    const tsr_vf cosine = tsr_vf3_dot(direction, tsr_vf3_splat(lighting->sun));
    const tsr_vf disc = tsr_vf_clamp((cosine - SUN_EDGE) * (8 / (1 - SUN_EDGE)), 0, 1);
    const tsr_vf glow = 0.002f / (1.006f - tsr_vf_min(cosine, tsr_vf_splat(1)));
    const tsr_vf3 light = tsr_vf3_add_scaled(tsr_sky(lighting, direction, tsr_vf_splat(0)),
                                             tsr_vf3_splat(lighting->sunlight), 4.0f * disc + glow);
    const tsr_vi color = tsr_encode_color(
        tsr_tone_map(tsr_vf3_scale(light, tsr_vf_splat(lighting->exposure))), tsr_vf_splat(1));
    if (!lighting->fog)
        return color;
    const tsr_vf low = tsr_vf_clamp(1.0f - direction.y * (1 / HAZE_HEIGHT), 0, 1);
    return tsr_apply_fog(&(tsr_fog){lighting->fog->color, 0, 1}, color, low * low);
}

TSR_SHADER(tsr_sky_shader, .vertex = vertex, .varyings = 3, .pixel = pixel);

#if TSR_LANES == 1

tsr_draw tsr_sky_draw(void)
{
    static const float corners[] = {-1, -1, 0, 3, -1, 0, -1, 3, 0};
    static const tsr_mesh mesh = {.positions.data = corners, .vertex_count = 3};
    static const tsr_material material = {.shader = &tsr_sky_shader};
    return (tsr_draw){.mesh = &mesh, .material = &material};
}

#endif
