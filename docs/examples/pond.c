/* A demo with a shader of its own: `tessera view pond.c`. */
#include <tessera/shader.h>

/* The varyings: what the vertex function hands to the pixel function. */
enum {
    NORMAL,
    HEIGHT = NORMAL + 3,
    VARYINGS
};

TSR_INLINE tsr_vf4 vertex(const tsr_vertices *in, tsr_vf *varyings)
{
    const float *time = in->draw->pass->uniforms;
    tsr_vf3 p = tsr_read_position(in);
    tsr_vf radius = tsr_vf_sqrt(p.x * p.x + p.z * p.z + 0.01f);
    tsr_vf phase = radius * 9.0f - *time * 3.0f;
    tsr_vf size = 0.12f / (1.0f + radius);
    tsr_vf slope = tsr_vf_cos(phase) * size * 9.0f / radius;

    p.y = tsr_vf_sin(phase) * size;
    tsr_write_vf3(varyings + NORMAL, (tsr_vf3){-slope * p.x, tsr_vf_splat(1), -slope * p.z});
    varyings[HEIGHT] = p.y;
    return tsr_transform_point(&in->instance->model_to_clip, p);
}

TSR_INLINE tsr_vi pixel(const tsr_pixels *in)
{
    tsr_vf3 normal = tsr_vf3_normalize(tsr_varying_normal(in, NORMAL));
    tsr_vf light = tsr_vf3_dot(normal, tsr_vf3_splat((tsr_vec3){0.36f, 0.8f, 0.48f}));
    tsr_vf foam = tsr_vf_clamp(tsr_varying(in, HEIGHT) * 8.0f, 0, 1);
    return tsr_pack_color((tsr_vcolor){0.1f * light + foam, 0.5f * light + 0.6f * foam,
                                       0.75f * light + 0.3f * foam, tsr_vf_splat(1)});
}

TSR_SHADER(ripples, .vertex = vertex, .varyings = VARYINGS, .pixel = pixel);

#if TSR_LANES == 1 /* The rest is compiled only once. */

#include "demos/common/demo.h"
#include "demos/common/shapes.h"

static tsr_material water = {.shader = &ripples};
static tsr_draw pond = {.material = &water};

static void setup(demo_state *state)
{
    shape_builder builder = {0};
    shape_grid(&builder, 4, 4, 140, 140);
    pond.mesh = shape_pack(&builder);
    state->subject.home = (camera){.eye = {0, 2.6f, 4.2f}, .fov = 45, .near = 0.1f, .far = 50};
}

static void draw(demo_state *state)
{
    tsr_pass pass = demo_pass(state, &pond, 1);
    pass.uniforms = &state->time;
    demo_render(state, &pass, 1);
}

const demo this_demo = {.name = "pond", .hint = "Ripples.", .setup = setup, .draw = draw};

#endif
