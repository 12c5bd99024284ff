#include "studio.h"

#include <tessera/shader.h>

enum {
    GLASS = 1,
    PER_VERTEX = 2, /* For slow machines: light the corners and blend between them. */
};

typedef struct studio {
    tsr_vec3 eye;
    tsr_vec3 key; /* Towards the light, of length 1. */
    float clear, haze_per_unit;
} studio;

/* At a point of the screen, which runs from -1 to 1 each way. */
TSR_INLINE tsr_vf3 backdrop_at(tsr_vf x, tsr_vf y)
{
    tsr_vf glow = 1.0f / (1.0f + 1.6f * x * x + 0.9f * y * y);
    return (tsr_vf3){0.02f + 0.11f * glow, 0.025f + 0.14f * glow, 0.06f + 0.24f * glow};
}

/* Without this noise of one level, a dark gradient shows its steps. */
TSR_INLINE tsr_vi pack_dithered(const tsr_pixels *in, tsr_vf3 color, tsr_vf alpha)
{
    tsr_vf noise = tsr_pixel_x(in) * 0.7549f + tsr_pixel_y(in) * 0.5698f;
    noise = (noise - tsr_vf_nearest(noise)) * (1.0f / 255);
    return tsr_pack_color((tsr_vcolor){color.x + noise, color.y + noise, color.z + noise, alpha});
}

TSR_INLINE tsr_vf4 backdrop_vertex(const tsr_vertices *in, tsr_vf *varyings)
{
    tsr_vf3 corner = tsr_read_position(in);
    varyings[0] = corner.x;
    varyings[1] = corner.y;
    return tsr_transform_point(&in->instance->model_to_clip, corner);
}

TSR_INLINE tsr_vi backdrop_pixel(const tsr_pixels *in)
{
    return pack_dithered(in, backdrop_at(tsr_varying(in, 0), tsr_varying(in, 1)), tsr_vf_splat(1));
}

TSR_SHADER(studio_glow, .vertex = backdrop_vertex, .varyings = 2, .pixel = backdrop_pixel);

TSR_INLINE tsr_vf positive(tsr_vf value)
{
    return tsr_vf_max(value, tsr_vf_splat(0));
}

TSR_INLINE tsr_vcolor light(const tsr_draw_state *draw, uint32_t variant, tsr_vf3 base,
                            tsr_vf3 normal, tsr_vf3 to_eye)
{
    const studio *room = draw->pass->uniforms;
    normal = tsr_vf3_normalize(normal);
    to_eye = tsr_vf3_normalize(to_eye);
    tsr_vf3 key = tsr_vf3_splat(room->key);

    tsr_vf warm = positive(tsr_vf3_dot(normal, key) * 0.8f + 0.2f);
    tsr_vf cool = 0.24f + 0.1f * normal.y;
    tsr_vf edge = 1.0f - tsr_vf_abs(tsr_vf3_dot(normal, to_eye));
    tsr_vf rim = edge * edge * edge;

    tsr_vf shine = positive(tsr_vf3_dot(normal, tsr_vf3_normalize(tsr_vf3_add(key, to_eye))));
    for (int i = 0; i < (variant & GLASS ? 7 : 6); i++)
        shine = shine * shine;

    if (variant & GLASS) {
        tsr_vf glow = 0.8f + 0.25f * warm, white = 0.45f * rim + shine;
        return (tsr_vcolor){base.x * glow + white, base.y * glow + white, base.z * glow + white,
                            draw->color.a + 0.6f * edge * edge + 0.8f * shine};
    }
    return (tsr_vcolor){base.x * (0.82f * warm + 0.85f * cool) + 0.4f * shine + 0.12f * rim,
                        base.y * (0.76f * warm + 0.9f * cool) + 0.38f * shine + 0.2f * rim,
                        base.z * (0.62f * warm + 1.3f * cool) + 0.33f * shine + 0.34f * rim,
                        tsr_vf_splat(1)};
}

/* The share of the backdrop's colour that stands in front of a point. */
TSR_INLINE tsr_vf haze_at(const studio *room, tsr_vf3 to_eye)
{
    tsr_vf square = tsr_vf3_dot(to_eye, to_eye);
    tsr_vf distance = square * tsr_vf_rough_rsqrt(square);
    tsr_vf haze = tsr_vf_clamp((distance - room->clear) * room->haze_per_unit, 0, 1);
    return haze * haze * (3.0f - 2.0f * haze);
}

TSR_INLINE tsr_vf3 fade(tsr_vcolor color, tsr_vf haze, tsr_vf x, tsr_vf y)
{
    tsr_vf3 far = backdrop_at(x, y);
    return (tsr_vf3){tsr_vf_mix(color.r, far.x, haze), tsr_vf_mix(color.g, far.y, haze),
                     tsr_vf_mix(color.b, far.z, haze)};
}

TSR_INLINE tsr_vf4 solid_vertex(const tsr_vertices *in, tsr_vf *varyings)
{
    const studio *room = in->draw->pass->uniforms;
    tsr_vf3 position = tsr_read_position(in);
    tsr_vf4 clip = tsr_transform_point(&in->instance->model_to_clip, position);
    tsr_vf4 world = tsr_transform_point(&in->instance->model_to_world, position);
    tsr_vf3 to_eye = tsr_vf3_sub(tsr_vf3_splat(room->eye), (tsr_vf3){world.x, world.y, world.z});
    tsr_vf3 normal = tsr_read_world_normal(in);
    tsr_vcolor paint = tsr_read_color(in);
    tsr_color factor = in->draw->color;
    tsr_vf3 base = {paint.r * factor.r, paint.g * factor.g, paint.b * factor.b};

    if (in->variant & PER_VERTEX) {
        tsr_vcolor lit = light(in->draw, in->variant, base, normal, to_eye);
        tsr_write_vf3(varyings, fade(lit, haze_at(room, to_eye), clip.x / clip.w, clip.y / clip.w));
        varyings[3] = lit.a;
    } else {
        tsr_write_vf3(varyings, base);
        tsr_write_vf3(varyings + 3, normal);
        tsr_write_vf3(varyings + 6, to_eye);
    }
    return clip;
}

TSR_INLINE tsr_vi solid_pixel(const tsr_pixels *in)
{
    tsr_vf3 color = tsr_varying_vf3(in, 0);
    if (in->variant & PER_VERTEX)
        return tsr_pack_color((tsr_vcolor){color.x, color.y, color.z, tsr_varying(in, 3)});

    const tsr_pass *pass = in->draw->pass;
    tsr_vf3 to_eye = tsr_varying_vf3(in, 6);
    tsr_vcolor lit = light(in->draw, in->variant, color, tsr_varying_normal(in, 3), to_eye);
    if (in->variant & GLASS)
        return tsr_pack_color(lit);
    tsr_vf x = tsr_pixel_x(in) * (2.0f / (float)pass->color.width) - 1.0f;
    tsr_vf y = tsr_pixel_y(in) * (2.0f / (float)pass->color.height) - 1.0f;
    return pack_dithered(in, fade(lit, haze_at(pass->uniforms, to_eye), x, y), lit.a);
}

#define STUDIO_SHADER(name, flags)                                                   \
    TSR_SHADER(name, .vertex = solid_vertex, .varyings = (flags)&PER_VERTEX ? 4 : 9, \
               .pixel = solid_pixel, .variant = (flags))

STUDIO_SHADER(studio_solid, 0);
STUDIO_SHADER(studio_glass, GLASS);
STUDIO_SHADER(studio_quick_solid, PER_VERTEX);
STUDIO_SHADER(studio_quick_glass, PER_VERTEX | GLASS);

#if TSR_LANES == 1

tsr_draw studio_backdrop(const demo_state *state)
{
    /* The screen is the square from -1 to 1 in the triangle's plane. */
    static const tsr_vec3 corners[] = {{-1.1f, -1.1f, 0}, {3.3f, -1.1f, 0}, {-1.1f, 3.3f, 0}};
    static const tsr_mesh triangle = {.positions.data = corners, .vertex_count = 3};
    static const tsr_material glow = {.shader = &studio_glow};
    static tsr_mat4 place;

    const camera *view = &state->camera;
    float distance = 0.1f * view->near + 0.9f * view->far, angle = tsr_radians(view->fov / 2);
    float height = distance * tsr_sin(angle) / tsr_cos(angle), width = height * state->aspect;
    tsr_mat4 axes = camera_view(view); /* Its rows point right, up and back. */
    const float *m = axes.m;
    place = (tsr_mat4){{m[0], m[4], m[8], 0, m[1], m[5], m[9], 0, m[2], m[6], m[10], 0, view->eye.x,
                        view->eye.y, view->eye.z, 1}};
    place = tsr_mat4_multiply(place, tsr_mat4_translation((tsr_vec3){0, 0, -distance}));
    place = tsr_mat4_multiply(place, tsr_mat4_scaling((tsr_vec3){width, height, 1}));
    return (tsr_draw){&triangle, &glow, .transforms = &place};
}

static const tsr_shader *fine_shading(const tsr_material *material, const tsr_mesh *mesh)
{
    if (material->unlit)
        return tsr_shading_unlit(material, mesh);
    return material->alpha_mode == TSR_ALPHA_BLEND ? &studio_glass : &studio_solid;
}

static const tsr_shader *quick_shading(const tsr_material *material, const tsr_mesh *mesh)
{
    if (material->unlit)
        return tsr_shading_unlit(material, mesh);
    return material->alpha_mode == TSR_ALPHA_BLEND ? &studio_quick_glass : &studio_quick_solid;
}

tsr_pass studio_pass(const demo_state *state, const tsr_draw *draws, uint32_t draw_count,
                     float clear, float gone)
{
    /* The key light stays over the viewer's left shoulder. */
    static studio room;
    tsr_vec3 back = tsr_vec3_normalize(tsr_vec3_sub(state->camera.eye, state->camera.target));
    tsr_vec3 key = {0.55f * (back.x - back.z), 0.85f, 0.55f * (back.z + back.x)};
    room = (studio){state->camera.eye, tsr_vec3_normalize(key), clear, 1 / (gone - clear)};

    tsr_pass pass = demo_pass(state, draws, draw_count);
    pass.clear_color = 0xff161c36;
    pass.uniforms = &room;
    if (state->options.shading != SHADING_UNLIT)
        pass.shading = state->quality.effects ? fine_shading : quick_shading;
    return pass;
}

#endif
