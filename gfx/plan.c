/* Finds every misuse before anything is drawn, and numbers a pass's clusters. */
#include "plan.h"

const tsr_material *tsr_material_of(const tsr_draw *draw)
{
    static const tsr_material plain_white;
    return draw->material ? draw->material : &plain_white;
}

static tsr_status check_targets(const tsr_pass *pass, const tsr_limits *limits, tsr_rect *target)
{
    const tsr_surface *color = &pass->color;
    const tsr_depth_surface *depth = &pass->depth;
    if (!color->pixels && !depth->values)
        return TSR_ERROR_NO_TARGET;
    if ((color->pixels && !tsr_surface_is_valid(color)) ||
        (depth->values && (!depth->width || !depth->height)))
        return TSR_ERROR_BAD_SURFACE;
    if ((pass->load_color && !color->pixels) || (pass->load_depth && !depth->values))
        return TSR_ERROR_NO_TARGET;

    uint32_t width = color->pixels ? color->width : depth->width;
    uint32_t height = color->pixels ? color->height : depth->height;
    if (depth->values && (depth->width != width || depth->height != height))
        return TSR_ERROR_TARGET_MISMATCH;
    if (width > limits->width || height > limits->height)
        return TSR_ERROR_TARGET_TOO_LARGE;
    *target = (tsr_rect){0, 0, (int32_t)width, (int32_t)height};
    return TSR_OK;
}

static tsr_rect rect_or(tsr_rect rect, tsr_rect if_zeroed)
{
    return rect.x || rect.y || rect.width || rect.height ? rect : if_zeroed;
}

static tsr_status plan_area(pass_plan *plan, tsr_rect target)
{
    tsr_rect viewport = rect_or(plan->pass->viewport, target);
    if (viewport.width <= 0 || viewport.height <= 0)
        return TSR_ERROR_BAD_VIEWPORT;
    plan->scale_x = (float)viewport.width * (SUBPIXELS / 2.0f);
    plan->scale_y = (float)viewport.height * (SUBPIXELS / -2.0f);
    plan->offset_x = ((float)viewport.x - 0.5f) * SUBPIXELS + plan->scale_x;
    plan->offset_y = ((float)viewport.y - 0.5f) * SUBPIXELS - plan->scale_y;

    tsr_rect area = tsr_rect_intersect(tsr_rect_intersect(target, viewport),
                                       rect_or(plan->pass->scissor, target));
    plan->pixels = area.width
                       ? (box){area.x, area.y, area.x + area.width - 1, area.y + area.height - 1}
                       : NO_PIXELS;
    uint32_t tile_size = plan->frame->settings.tile_size;
    plan->tile_shift = __builtin_ctz(tile_size ? tile_size : TSR_CELL_SIZE);
    plan->tiles = box_shift_right(plan->pixels, plan->tile_shift);
    return TSR_OK;
}

static tsr_status plan_samples(pass_plan *plan)
{
    static const int32_t sixteenths[MAX_SAMPLES][2] = {{6, 2}, {14, 6}, {2, 10}, {10, 14}};
    plan->samples = MAX(plan->pass->samples, 1);
    if (plan->samples == 1)
        return TSR_OK;
    if (plan->samples != MAX_SAMPLES)
        return TSR_ERROR_BAD_SAMPLE_COUNT;
    for (int s = 0; s < MAX_SAMPLES; s++) {
        plan->sample_x[s] = (sixteenths[s][0] - 8) * (SUBPIXELS / 16);
        plan->sample_y[s] = (sixteenths[s][1] - 8) * (SUBPIXELS / 16);
    }
    plan->sample_reach = 6 * (SUBPIXELS / 16);
    return TSR_OK;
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
    if (!mesh || !mesh->positions.data || (unsigned)primitive > TSR_PRIMITIVE_WIREFRAME)
        return false;
    if (mesh->meshlets && (!mesh->meshlet_triangles || primitive == TSR_PRIMITIVE_LINES))
        return false;
    if (index_count_of(mesh) && !mesh->vertex_count)
        return false;
    return attribute_is_usable(mesh, &mesh->positions) &&
           attribute_is_usable(mesh, &mesh->normals) && attribute_is_usable(mesh, &mesh->uvs) &&
           attribute_is_usable(mesh, &mesh->colors) && attribute_is_usable(mesh, &mesh->uvs2) &&
           attribute_is_usable(mesh, &mesh->custom);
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
                    texture_is_usable(pbr->emissive_map.texture));
}

static tsr_status choose_program(const tsr_pass *pass, const tsr_draw *draw, tsr_simd simd,
                                 const tsr_program **program)
{
    const tsr_material *material = tsr_material_of(draw);
    if (!texture_is_usable(material->texture) || !maps_are_usable(material->pbr))
        return TSR_ERROR_BAD_TEXTURE;

    tsr_shading *shading = pass->shading ? pass->shading : tsr_shading_lit;
    const tsr_shader *shader = material->shader ? material->shader : shading(material, draw->mesh);
    if (!shader || (unsigned)material->alpha_mode > TSR_ALPHA_ADD)
        return TSR_ERROR_BAD_MATERIAL;
    *program = shader->programs[simd - TSR_SIMD_SCALAR];
    tsr_shader_traits traits = (*program)->traits();
    return traits.varyings <= TSR_MAX_VARYINGS && traits.lookups <= TSR_MAX_LOOKUPS
               ? TSR_OK
               : TSR_ERROR_BAD_MATERIAL;
}

static uint64_t clusters_in(const tsr_mesh *mesh, tsr_primitive primitive)
{
    uint32_t indices = index_count_of(mesh);
    if (primitive == TSR_PRIMITIVE_LINES)
        return divide_up(indices / 2, PLAIN_LINES);
    if (primitive == TSR_PRIMITIVE_WIREFRAME)
        return mesh->meshlets ? (uint64_t)mesh->meshlet_count * WIREFRAME_CLUSTERS_PER_MESHLET
                              : divide_up(indices / 3, WIREFRAME_TRIANGLES);
    return mesh->meshlets ? mesh->meshlet_count : divide_up(indices / 3, PLAIN_TRIANGLES);
}

static uint64_t triangles_in(const tsr_mesh *mesh, tsr_primitive primitive)
{
    uint64_t indices = index_count_of(mesh);
    if (primitive == TSR_PRIMITIVE_LINES)
        return indices / 2 * 2;
    return indices / 3 * (primitive == TSR_PRIMITIVE_WIREFRAME ? 6 : 1);
}

static tsr_status plan_draws(pass_plan *plan, tsr_simd simd)
{
    const tsr_pass *pass = plan->pass;
    for (uint32_t i = 0; i < pass->draw_count; i++) {
        const tsr_draw *draw = &pass->draws[i];
        if (!mesh_is_usable(draw->mesh, draw->primitive))
            return TSR_ERROR_BAD_MESH;
        tsr_status status = choose_program(pass, draw, simd, &plan->draws[i].program);
        if (status != TSR_OK)
            return status;

        uint64_t instances = MAX(draw->instance_count, 1);
        uint64_t clusters = clusters_in(draw->mesh, draw->primitive);
        if (clusters > MAX_CLUSTERS || clusters * instances > MAX_CLUSTERS - plan->cluster_count)
            return TSR_ERROR_TOO_MUCH_GEOMETRY;
        plan->draws[i].first_cluster = plan->cluster_count;
        plan->draws[i].clusters_per_instance = (uint32_t)clusters;
        plan->cluster_count += (uint32_t)(clusters * instances);
        plan->triangle_count += triangles_in(draw->mesh, draw->primitive) * instances;
        plan->has_queries |= draw->visible_samples != NULL;
    }
    plan->draws[pass->draw_count].first_cluster = plan->cluster_count;
    return TSR_OK;
}

tsr_status tsr_plan_pass(pass_plan *plan, const tsr_frame *frame, uint32_t index,
                         const tsr_limits *limits, tsr_simd simd)
{
    const tsr_pass *pass = &frame->passes[index];
    *plan = (pass_plan){.frame = frame, .pass = pass, .index = index, .draws = plan->draws};
    if (pass->draw_count && !pass->draws)
        return TSR_ERROR_NULL_ARGUMENT;
    if (pass->draw_count > limits->draws)
        return TSR_ERROR_TOO_MANY_DRAWS;

    tsr_rect target;
    tsr_status status = check_targets(pass, limits, &target);
    if (status == TSR_OK)
        status = plan_area(plan, target);
    if (status == TSR_OK)
        status = plan_samples(plan);
    if (status == TSR_OK)
        status = plan_draws(plan, simd);
    return status;
}
