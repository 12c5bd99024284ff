/*
 * Checks the caller's descriptors. It looks at fields and never at the arrays behind them, so its
 * cost does not grow with the meshes. The stages clamp the indices that they read from those
 * arrays. Meshlets are trusted, because only the library and the baker make them.
 */
#include "check.h"

#include <tessera/internal/program.h>

#include "../base/base.h"
#include "defaults.h"

static tsr_status check_targets(const tsr_pass *pass, const tsr_limits *limits)
{
    const tsr_surface *color = &pass->color;
    const tsr_depth_surface *depth = &pass->depth;
    if (!color->pixels && !depth->values)
        return TSR_ERROR_NO_TARGET;
    if ((color->pixels && !tsr_surface_is_valid(color)) ||
        (depth->values && (!depth->width || !depth->height)))
        return TSR_ERROR_BAD_SURFACE;
    if ((pass->load_color && !color->pixels) || (pass->load_depth && !depth->values) ||
        (pass->load_stencil && !pass->stencil.values))
        return TSR_ERROR_NO_TARGET;

    uint32_t width = color->pixels ? color->width : depth->width;
    uint32_t height = color->pixels ? color->height : depth->height;
    if (depth->values && (depth->width != width || depth->height != height))
        return TSR_ERROR_TARGET_MISMATCH;
    if (pass->stencil.values && (pass->stencil.width != width || pass->stencil.height != height))
        return TSR_ERROR_TARGET_MISMATCH;
    if (width > limits->width || height > limits->height)
        return TSR_ERROR_TARGET_TOO_LARGE;
    return TSR_OK;
}

tsr_status tsr_check_pass(const tsr_pass *pass, const tsr_limits *limits)
{
    if (pass->draw_count && !pass->draws)
        return TSR_ERROR_NULL_ARGUMENT;
    if (pass->draw_count > limits->draws)
        return TSR_ERROR_TOO_MANY_DRAWS;
    if (pass->viewport_rect && (pass->viewport_rect->width < 0 || pass->viewport_rect->height < 0))
        return TSR_ERROR_BAD_VIEWPORT;
    if (pass->samples > 1 && pass->samples != MAX_SAMPLES)
        return TSR_ERROR_BAD_SAMPLE_COUNT;
    return check_targets(pass, limits);
}

static bool attribute_is_usable(const tsr_mesh *mesh, const tsr_attribute *attribute)
{
    if (!attribute->data)
        return true;
    if (((uintptr_t)attribute->data | attribute->stride | attribute->component_stride) % 4)
        return false;
    /* A plain mesh's vertices are gathered by signed 32-bit word index. */
    return mesh->meshlets
               ? attribute->stride == 4
               : (uint64_t)mesh->vertex_count * MAX(attribute->stride / 4, 4) < INT32_MAX;
}

static bool mesh_is_usable(const tsr_mesh *mesh, tsr_primitive primitive)
{
    if (!mesh || !mesh->positions.data || (unsigned)primitive > TSR_PRIMITIVE_POINTS)
        return false;
    if (mesh->meshlets && (!mesh->meshlet_triangles || is_stroke(primitive)))
        return false;
    if (index_count_of(mesh) && !mesh->vertex_count)
        return false;
    return attribute_is_usable(mesh, &mesh->positions) &&
           attribute_is_usable(mesh, &mesh->normals) && attribute_is_usable(mesh, &mesh->uvs) &&
           attribute_is_usable(mesh, &mesh->colors) && attribute_is_usable(mesh, &mesh->uvs2) &&
           attribute_is_usable(mesh, &mesh->custom) && attribute_is_usable(mesh, &mesh->tangents);
}

static bool texture_is_usable(const tsr_texture *texture)
{
    return !texture ||
           (texture->texels && texture->level_count - 1 < TSR_MAX_LEVELS - 1 &&
            texture->widths[0] > 0 && texture->heights[0] > 0 &&
            (unsigned)texture->filter <= TSR_FILTER_TRILINEAR &&
            MAX((unsigned)texture->wrap_u, (unsigned)texture->wrap_v) <= TSR_WRAP_MIRROR);
}

static bool maps_are_usable(const tsr_pbr *pbr)
{
    return !pbr || (texture_is_usable(pbr->metallic_roughness_map.texture) &&
                    texture_is_usable(pbr->normal_map.texture) &&
                    texture_is_usable(pbr->occlusion_map.texture) &&
                    texture_is_usable(pbr->emissive_map.texture) &&
                    texture_is_usable(pbr->transmission_map.texture));
}

static bool is_from_0_to_1(float value)
{
    return value >= 0 && value <= 1;
}

static bool pipeline_is_usable(const tsr_pipeline *p)
{
    const tsr_blend *blend = &p->blend;
    const tsr_stencil *stencil = &p->stencil;
    const unsigned compare = MAX(MAX((unsigned)p->alpha_test, p->depth_test), stencil->test);
    const unsigned action = (unsigned)stencil->on_fail | stencil->on_depth_fail | stencil->on_pass;
    const unsigned factor =
        (unsigned)blend->source | blend->target | blend->source_alpha | blend->target_alpha;
    return compare <= TSR_COMPARE_ALWAYS && action <= TSR_STENCIL_DECREMENT_WRAP &&
           factor <= TSR_FACTOR_SOURCE_ALPHA_SATURATE &&
           (unsigned)blend->equation <= TSR_EQUATION_MAX && (unsigned)p->logic <= TSR_LOGIC_SET &&
           (unsigned)p->front <= TSR_WINDING_CLOCKWISE &&
           p->clip_plane_count <= (p->clip_planes ? TSR_MAX_CLIP_PLANES : 0) &&
           __builtin_isfinite(p->offset_slopes + p->offset_steps) &&
           (!p->depth_range ||
            (is_from_0_to_1(p->depth_range[0]) && is_from_0_to_1(p->depth_range[1])));
}

tsr_status tsr_check_draw(const tsr_draw *draw)
{
    const tsr_material *material = material_of(draw);
    if (!mesh_is_usable(draw->mesh, draw->primitive))
        return TSR_ERROR_BAD_MESH;
    if (!texture_is_usable(material->texture) || !maps_are_usable(material->pbr))
        return TSR_ERROR_BAD_TEXTURE;
    if (draw->pipeline && !pipeline_is_usable(draw->pipeline))
        return TSR_ERROR_BAD_PIPELINE;
    return (unsigned)material->alpha_mode <= TSR_ALPHA_ADD ? TSR_OK : TSR_ERROR_BAD_MATERIAL;
}

tsr_status tsr_check_shader(const tsr_shader *shader, tsr_simd simd)
{
    if (!shader)
        return TSR_ERROR_BAD_MATERIAL;
    /* Each width is a compilation of its own, so one of them can be stale alone. */
    if (shader->stamp != TSR_SHADER_STAMP ||
        shader->programs[simd - TSR_SIMD_SCALAR]->stamp != TSR_SHADER_STAMP)
        return TSR_ERROR_SHADER_VERSION;
    const tsr_shader_traits traits = shader->programs[simd - TSR_SIMD_SCALAR]->traits();
    return traits.complete && traits.varyings + 2 * traits.facet_values <= TSR_MAX_VARYINGS &&
                   traits.lookups <= TSR_MAX_LOOKUPS
               ? TSR_OK
               : TSR_ERROR_BAD_MATERIAL;
}
