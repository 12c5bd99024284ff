#include "style.h"

#include "pipeline.h"
#include "stages.h"

static tgl_light describe_light(const tgl_light_settings *given)
{
    const float w = given->position[3];
    const float *terms = given->attenuation;
    return (tgl_light){
        .ambient = given->ambient,
        .diffuse = given->diffuse,
        .specular = given->specular,
        .is_local = w != 0,
        .is_spot = given->spot_cutoff != 180,
        .position = w != 0 ? xyz(given->position / w) : tsr_vec3_normalize(xyz(given->position)),
        .spot_direction = tsr_vec3_normalize(xyz(given->spot_direction)),
        .spot_exponent = given->spot_exponent,
        .spot_cosine = tsr_cos(tsr_radians(given->spot_cutoff)),
        .attenuation = {terms[0], terms[1], terms[2]},
    };
}

/* Returns the attributes that it reads. */
static uint32_t describe_lighting(tgl_lighting *lighting)
{
    const tgl_settings *state = &gl->state;
    lighting->ambient = state->lighting.ambient;
    lighting->has_local_viewer = state->lighting.has_local_viewer;
    lighting->is_two_sided = state->lighting.is_two_sided;
    lighting->light_count = 0;
    for (size_t i = 0; i < LIGHTS; i++) {
        if (state->on.lights[i])
            lighting->lights[lighting->light_count++] = describe_light(&state->lighting.lights[i]);
    }

    const uint32_t tracked = tgl_tracked_attributes();
    uint32_t reads = 1 << NORMAL;
    for (uint32_t side = 0; side < (lighting->is_two_sided ? SIDES : 1); side++) {
        for (uint32_t part = 0; part < MATERIAL_PARTS; part++) {
            const uint32_t own = MATERIAL_OF(side, part);
            lighting->sources[side][part] = tracked >> own & 1 ? COLOR : (uint8_t)own;
            reads |= 1U << lighting->sources[side][part];
        }
    }
    return reads;
}

static void describe_mapping(tgl_mapping *mapping, uint32_t unit)
{
    const tsr_mat4 identity = tsr_mat4_identity();
    mapping->generates = false;
    for (size_t i = 0; i < 4; i++) {
        const tgl_generation *given = &gl->state.texture.units[unit].generation[i];
        mapping->modes[i] = gl->state.on.units[unit].generates[i] ? given->mode : 0;
        mapping->planes[i] = given->mode == GL_EYE_LINEAR ? given->eye_plane : given->object_plane;
        mapping->generates |= mapping->modes[i] != 0;
    }
    mapping->matrix = *matrix_of(TEXTURE_MATRIX + unit);
    mapping->transforms = !same_bytes(&mapping->matrix, &identity, sizeof identity);
}

static uint32_t describe_shading(tgl_shading *shading)
{
    const tgl_settings *state = &gl->state;
    shading->is_lit = state->on.lighting;
    shading->normalizes = state->on.normalize;
    shading->adds_secondary = shading->is_lit
                                  ? state->lighting.color_control == GL_SEPARATE_SPECULAR_COLOR
                                  : state->on.color_sum;
    shading->has_fog = state->on.fog;
    shading->fog = state->fog.settings;
    shading->has_stipple = state->on.polygon_stipple;
    for (uint32_t row = 0; shading->has_stipple && row < 32; row++)
        shading->stipple[row] = state->polygon_stipple[(gl->surface.height - 1 - row) % 32];
    for (uint32_t unit = 0; unit < TEXTURE_UNITS; unit++)
        describe_mapping(&shading->mappings[unit], unit);
    tgl_describe_texturing(shading);

    uint32_t reads = 1 << POSITION;
    reads |= shading->is_lit ? describe_lighting(&shading->lighting)
                             : 1U << COLOR | shading->adds_secondary << SECONDARY_COLOR;
    reads |= (shading->has_fog && shading->fog.source == GL_FOG_COORD) << FOG_COORD;
    for (uint32_t i = 0; i < shading->stage_count; i++) {
        const uint32_t unit = shading->stages[i].unit;
        reads |= 1U << (TEXCOORD + unit) | shading->mappings[unit].generates << NORMAL;
    }
    return reads;
}

const tgl_style *tgl_current_style(void)
{
    if (gl->style)
        return gl->style;
    tgl_style *style = tgl_batch_memory(sizeof *style);
    if (!style)
        return NULL;
    style->reads = describe_shading(&style->shading);
    style->buffers = tgl_describe_pipeline(&style->pipeline);
    for (size_t i = 0; i < CLIP_PLANES; i++) {
        if (gl->state.on.clip_planes[i])
            style->clip_planes[style->pipeline.clip_plane_count++] =
                transform_plane(matrix_of(PROJECTION), gl->state.transform.clip_planes[i]);
    }
    copy_bytes(style->depth_range, gl->state.viewport.depth_range, sizeof style->depth_range);

    /* Alpha is tested in 8 bits. This is how a shader turns them back into a float. */
    style->alpha_reference = (float)to_byte(gl->state.color.alpha_reference) * (1.0f / 255);
    return gl->style = style;
}
