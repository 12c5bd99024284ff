/* Lighting, the generation of texture coordinates, and fog distances. Each branch is a draw's. */
#include "vertex.h"

TSR_INLINE tsr_vf3 first_three(tsr_vf4 a)
{
    return (tsr_vf3){a.x, a.y, a.z};
}

TSR_INLINE tsr_vf4 eye_position(const tsr_vertices *in)
{
    return transform4(&uniforms_of(in->draw)->modelview, read_attribute(in, POSITION));
}

TSR_INLINE tsr_vf3 eye_normal(const tsr_vertices *in)
{
    const tgl_uniforms *uniforms = uniforms_of(in->draw);
    const tsr_vf3 normal =
        tsr_transform_direction(&uniforms->normal_matrix, first_three(read_attribute(in, NORMAL)));
    return uniforms->shading->normalizes ? tsr_vf3_normalize(normal) : normal;
}

/* ---- Lighting ---- */

/* For a base above 0. A lesser one gives 0, or 1 if the exponent is 0. */
TSR_INLINE tsr_vf power(tsr_vf base, tsr_vf exponent)
{
    const tsr_vf zero = tsr_vf_splat(0);
    const tsr_vf raised = tsr_vf_exp2(tsr_vf_max(
        exponent * tsr_vf_log2(tsr_vf_max(base, tsr_vf_splat(0x1p-60f))), tsr_vf_splat(-60)));
    return tsr_vf_select(tsr_vf_less(zero, base) | tsr_vf_equal(exponent, zero), raised, zero);
}

TSR_INLINE tsr_vf3 add_scaled(tsr_vf3 sum, float4 color, tsr_vf factor)
{
    return (tsr_vf3){sum.x + color[0] * factor, sum.y + color[1] * factor,
                     sum.z + color[2] * factor};
}

TSR_INLINE tsr_vf3 filtered(tsr_vf3 light, tsr_vf4 material)
{
    return (tsr_vf3){light.x * material.x, light.y * material.y, light.z * material.z};
}

TSR_INLINE tsr_vf3 clamp3(tsr_vf3 a)
{
    return (tsr_vf3){tsr_vf_clamp(a.x, 0, 1), tsr_vf_clamp(a.y, 0, 1), tsr_vf_clamp(a.z, 0, 1)};
}

TSR_INLINE tgl_colors clamped_colors(tsr_vf3 primary, tsr_vf alpha, tsr_vf3 secondary)
{
    primary = clamp3(primary);
    return (tgl_colors){{primary.x, primary.y, primary.z, tsr_vf_clamp(alpha, 0, 1)},
                        clamp3(secondary)};
}

/* The direction toward a light, and the share of it that arrives. */
typedef struct incidence {
    tsr_vf3 toward;
    tsr_vf strength;
} incidence;

TSR_INLINE incidence incidence_of(const tgl_light *light, const tsr_vertices *in)
{
    incidence ray = {tsr_vf3_splat(light->position), tsr_vf_splat(1)};
    if (light->is_local) {
        const tsr_vf4 eye = eye_position(in);
        const tsr_vf3 offset =
            tsr_vf3_sub(ray.toward, tsr_vf3_scale(first_three(eye), 1.0f / eye.w));
        const tsr_vf distance = tsr_vf_sqrt(tsr_vf3_dot(offset, offset) + 0x1p-126f);
        const float *terms = light->attenuation;
        ray.toward = tsr_vf3_scale(offset, 1.0f / distance);
        ray.strength = 1.0f / (terms[0] + distance * (terms[1] + distance * terms[2]));
    }
    if (light->is_spot) {
        const tsr_vf cosine = -tsr_vf3_dot(ray.toward, tsr_vf3_splat(light->spot_direction));
        ray.strength =
            tsr_vf_select(tsr_vf_less(cosine, tsr_vf_splat(light->spot_cosine)), tsr_vf_splat(0),
                          ray.strength * power(cosine, tsr_vf_splat(light->spot_exponent)));
    }
    return ray;
}

TSR_INLINE bool is_black(float4 color)
{
    return color[0] == 0 && color[1] == 0 && color[2] == 0;
}

/* The lights are summed first, so that the material is multiplied in only once. */
TSR_INLINE tgl_colors light_side(const tsr_vertices *in, uint32_t side)
{
    const tgl_uniforms *uniforms = uniforms_of(in->draw);
    const tgl_lighting *lighting = &uniforms->shading->lighting;
    const uint8_t *sources = lighting->sources[side];
    const bool is_glossy =
        mesh_of(in)->sizes[sources[SPECULAR]] || !is_black(uniforms->constants[sources[SPECULAR]]);
    const tsr_vf zero = tsr_vf_splat(0);
    const tsr_vf3 normal =
        tsr_vf3_scale(eye_normal(in), tsr_vf_splat(side == FRONT ? 1.0f : -1.0f));
    const tsr_vf3 from_eye = lighting->has_local_viewer
                                 ? tsr_vf3_normalize(first_three(eye_position(in)))
                                 : tsr_vf3_splat((tsr_vec3){0, 0, -1});

    tsr_vf3 ambient = first_three(splat4(lighting->ambient));
    tsr_vf3 diffuse = {zero, zero, zero}, specular = diffuse;
    for (uint32_t i = 0; i < lighting->light_count; i++) {
        const tgl_light *light = &lighting->lights[i];
        const incidence ray = incidence_of(light, in);
        const tsr_vf facing = tsr_vf3_dot(normal, ray.toward);
        ambient = add_scaled(ambient, light->ambient, ray.strength);
        diffuse = add_scaled(diffuse, light->diffuse, ray.strength * tsr_vf_max(facing, zero));
        if (!is_glossy || is_black(light->specular))
            continue;
        const tsr_vf3 halfway = tsr_vf3_normalize(tsr_vf3_sub(ray.toward, from_eye));
        const tsr_vf gloss =
            power(tsr_vf3_dot(normal, halfway), read_attribute(in, sources[SHININESS]).x);
        specular = add_scaled(specular, light->specular,
                              tsr_vf_select(tsr_vf_less(zero, facing), ray.strength * gloss, zero));
    }

    const tsr_vf4 own_diffuse = read_attribute(in, sources[DIFFUSE]);
    tsr_vf3 sum = first_three(read_attribute(in, sources[EMISSION]));
    sum = tsr_vf3_add(sum, filtered(ambient, read_attribute(in, sources[AMBIENT])));
    sum = tsr_vf3_add(sum, filtered(diffuse, own_diffuse));
    if (is_glossy)
        specular = filtered(specular, read_attribute(in, sources[SPECULAR]));
    if (uniforms->shading->adds_secondary)
        return clamped_colors(sum, own_diffuse.w, specular);
    return clamped_colors(tsr_vf3_add(sum, specular), own_diffuse.w, (tsr_vf3){zero, zero, zero});
}

tgl_colors tgl_vertex_colors(const tsr_vertices *in, uint32_t side)
{
    const tgl_uniforms *uniforms = uniforms_of(in->draw);
    if (uniforms->shading->is_lit && uniforms->origin == FROM_PROGRAM)
        return light_side(in, side);
    const tsr_vf4 color = read_attribute(in, COLOR);
    return clamped_colors(first_three(color), color.w,
                          first_three(read_attribute(in, SECONDARY_COLOR)));
}

/* ---- Texture coordinates ---- */

TSR_INLINE tsr_vf distance_from(float4 plane, tsr_vf4 a)
{
    return a.x * plane[0] + a.y * plane[1] + a.z * plane[2] + a.w * plane[3];
}

TSR_INLINE tsr_vf4 generate(const tsr_vertices *in, const tgl_mapping *mapping, tsr_vf4 own)
{
    const tsr_vf4 eye = eye_position(in);
    const tsr_vf3 n = eye_normal(in), view = tsr_vf3_normalize(first_three(eye));
    const tsr_vf3 r = tsr_vf3_sub(view, tsr_vf3_scale(n, 2.0f * tsr_vf3_dot(n, view)));
    const tsr_vf3 halfway = tsr_vf3_normalize((tsr_vf3){r.x, r.y, r.z + 1.0f});

    /* Only s and t can be sphere-mapped, and q takes only planes. */
    const tsr_vf normal[4] = {n.x, n.y, n.z}, reflected[4] = {r.x, r.y, r.z};
    const tsr_vf on_sphere[4] = {halfway.x * 0.5f + 0.5f, halfway.y * 0.5f + 0.5f};
    tsr_vf made[4] = {own.x, own.y, own.z, own.w};
    TSR_UNROLL
    for (size_t i = 0; i < 4; i++) {
        const GLenum mode = mapping->modes[i];
        if (mode == GL_OBJECT_LINEAR)
            made[i] = distance_from(mapping->planes[i], read_attribute(in, POSITION));
        else if (mode == GL_EYE_LINEAR)
            made[i] = distance_from(mapping->planes[i], eye);
        else if (mode)
            made[i] = mode == GL_SPHERE_MAP   ? on_sphere[i]
                      : mode == GL_NORMAL_MAP ? normal[i]
                                              : reflected[i];
    }
    return (tsr_vf4){made[0], made[1], made[2], made[3]};
}

tsr_vf4 tgl_vertex_texcoord(const tsr_vertices *in, uint32_t unit)
{
    const tgl_uniforms *uniforms = uniforms_of(in->draw);
    const tgl_mapping *mapping = &uniforms->shading->mappings[unit];
    tsr_vf4 coordinates = read_attribute(in, TEXCOORD + unit);
    if (uniforms->origin != FROM_PROGRAM)
        return coordinates;
    if (mapping->generates)
        coordinates = generate(in, mapping, coordinates);
    return mapping->transforms ? transform4(&mapping->matrix, coordinates) : coordinates;
}

/* ---- Fog ---- */

tsr_vf tgl_vertex_fog(const tsr_vertices *in)
{
    const tgl_uniforms *uniforms = uniforms_of(in->draw);
    if (uniforms->origin != FROM_PROGRAM || uniforms->shading->fog.source == GL_FOG_COORD)
        return read_attribute(in, FOG_COORD).x;
    return -eye_position(in).z;
}
