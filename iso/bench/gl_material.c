#include <string.h>

#include "core/base.h"
#include "core/memory.h"
#include "gl.h"

/* ---- Textures ---- */

/* With Tessera's own mip levels, so that both renderers read the same texels. */
static GLuint upload_texture(const tsr_texture *texture, bool as_light)
{
    static const GLint wraps[] = {[TSR_WRAP_REPEAT] = GL_REPEAT,
                                  [TSR_WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
                                  [TSR_WRAP_MIRROR] = GL_MIRRORED_REPEAT};
    static const GLint filters[] = {[TSR_FILTER_BILINEAR] = GL_LINEAR_MIPMAP_NEAREST,
                                    [TSR_FILTER_NEAREST] = GL_NEAREST_MIPMAP_NEAREST,
                                    [TSR_FILTER_TRILINEAR] = GL_LINEAR_MIPMAP_LINEAR};
    GLuint name = 0;
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    for (GLint level = 0; level < (GLint)texture->level_count; level++)
        glTexImage2D(GL_TEXTURE_2D, level, as_light ? GL_SRGB8_ALPHA8 : GL_RGBA8,
                     texture->widths[level], texture->heights[level], 0, GL_BGRA, GL_UNSIGNED_BYTE,
                     texture->texels + texture->offsets[level] +
                         (as_light && level ? texture->linear_shift : 0));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, (GLint)texture->level_count - 1);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wraps[texture->wrap_u]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wraps[texture->wrap_v]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filters[texture->filter]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER,
                    texture->filter == TSR_FILTER_NEAREST ? GL_NEAREST : GL_LINEAR);
    return name;
}

static GLuint find_texture(const tsr_texture *texture, bool as_light)
{
    static struct upload {
        const tsr_texture *texture;
        bool as_light;
        GLuint name;
        struct upload *next;
    } * uploads;

    for (const struct upload *upload = uploads; upload; upload = upload->next)
        if (upload->texture == texture && upload->as_light == as_light)
            return upload->name;
    struct upload *upload = memory_allocate(sizeof *upload);
    *upload = (struct upload){texture, as_light, upload_texture(texture, as_light), uploads};
    uploads = upload;
    return upload->name;
}

/* ---- What a material needs ---- */

static const tsr_material *material_of(const tsr_draw *draw)
{
    static const tsr_material plain;
    return draw->material ? draw->material : &plain;
}

static tsr_color color_of(const tsr_material *material)
{
    return material->base_color ? *material->base_color : (tsr_color){1, 1, 1, 1};
}

static const tsr_pbr *pbr_of(const tsr_material *material)
{
    static const tsr_pbr rough_non_metal = {.roughness = 1};
    return material->pbr ? material->pbr : &rough_non_metal;
}

static const tsr_map *map_of(const tsr_pbr *pbr, int unit)
{
    const tsr_map *maps[MAP_COUNT] = {&pbr->metallic_roughness_map, &pbr->normal_map,
                                      &pbr->occlusion_map, &pbr->emissive_map};
    return maps[unit];
}

static const float *transform_of(const tsr_map *map)
{
    static const float identity[6] = {1, 0, 0, 0, 1, 0};
    return map->uv_transform ? map->uv_transform : identity;
}

static bool same_transform(const tsr_map *a, const tsr_map *b)
{
    for (int i = 0; i < 6; i++)
        if (transform_of(a)[i] != transform_of(b)[i])
            return false;
    return true;
}

static unsigned base_color_uses(const tsr_draw *draw)
{
    const tsr_material *source = material_of(draw);
    const tsr_color color = color_of(source);
    unsigned uses = 0;
    if (source->texture)
        uses |= USES_TEXTURE | USES_UVS;
    if (draw->mesh->colors.data)
        uses |= USES_COLORS;
    if (color.r != 1 || color.g != 1 || color.b != 1 || color.a != 1)
        uses |= USES_FACTOR;
    if (source->alpha_mode == TSR_ALPHA_MASK)
        uses |= USES_MASK;
    return uses;
}

static unsigned pbr_uses(const tsr_pbr *pbr, const tsr_mesh *mesh)
{
    const tsr_map *packed = &pbr->metallic_roughness_map, *occlusion = &pbr->occlusion_map;
    unsigned uses = USES_PBR;
    if (pbr->metallic > 0)
        uses |= USES_METAL;
    if (pbr->roughness >= 1 && !packed->texture)
        uses |= USES_FULLY_ROUGH;
    if (pbr->emissive.x != 0 || pbr->emissive.y != 0 || pbr->emissive.z != 0)
        uses |= USES_EMISSIVE;
    if (pbr->normal_map.texture && mesh->tangents.data)
        uses |= USES_TANGENTS;
    if (packed->texture && packed->texture == occlusion->texture &&
        packed->uv_set == occlusion->uv_set && same_transform(packed, occlusion))
        uses |= USES_PACKED_OCCLUSION;

    for (int unit = 0; unit < MAP_COUNT; unit++) {
        const tsr_map *map = map_of(pbr, unit);
        if (!map->texture || (map == occlusion && uses & USES_PACKED_OCCLUSION))
            continue;
        uses |= USES_PACKED_MAP << unit;
        uses |= map->uv_set && mesh->uvs2.data ? USES_UVS2 | 1 << (FIRST_ON_UV2 + unit) : USES_UVS;
        if (!same_transform(map, &(tsr_map){0}))
            uses |= 1 << (FIRST_MOVED + unit);
    }
    return uses;
}

unsigned gl_material_uses(const tsr_draw *draw, tsr_shading *shading, bool shadows)
{
    const tsr_material *source = material_of(draw);
    const bool pbr = shading == tsr_shading_pbr, normals = draw->mesh->normals.data;
    unsigned uses = base_color_uses(draw);
    if (shading == tsr_shading_unlit || source->unlit || !(pbr || normals))
        return uses;
    if (pbr && source->alpha_mode == TSR_ALPHA_BLEND)
        uses |= USES_LIGHT_BLEND;
    return uses | (normals ? USES_NORMALS : 0) | (source->double_sided ? USES_BACK : 0) |
           (shadows ? USES_SHADOW : 0) | (pbr ? pbr_uses(pbr_of(source), draw->mesh) : 0);
}

unsigned gl_material_caster_uses(const tsr_draw *draw)
{
    unsigned uses = base_color_uses(draw);
    return uses & USES_MASK ? uses : 0;
}

gl_material gl_material_create(const tsr_draw *draw, unsigned uses, const tsr_lighting *lighting)
{
    const tsr_material *source = material_of(draw);
    gl_material material = {source, uses, .program = gl_program_find(uses, lighting)};
    if (source->texture && uses & USES_TEXTURE)
        material.textures[UNIT_IMAGE] = find_texture(source->texture, uses & USES_PBR);
    for (int unit = 0; unit < MAP_COUNT; unit++) {
        const tsr_texture *map = map_of(pbr_of(source), unit)->texture;
        if (map && uses & USES_PACKED_MAP << unit)
            material.textures[unit] = find_texture(map, unit == UNIT_EMISSIVE_MAP);
    }
    return material;
}

/* ---- Binding ---- */

static float to_linear(float srgb)
{
    return srgb < 0.04045f ? srgb / 12.92f : tsr_exp2(2.4f * tsr_log2((srgb + 0.055f) / 1.055f));
}

static float strength_of(const tsr_map *map)
{
    return map->strength ? *map->strength : 1;
}

static void set_pbr_uniforms(const gl_program *program, const tsr_material *source, tsr_vec3 eye)
{
    const tsr_pbr *pbr = pbr_of(source);
    const tsr_color color = color_of(source);
    glUniform3f(program->eye, eye.x, eye.y, eye.z);
    glUniform3f(program->linear_factor, to_linear(color.r), to_linear(color.g), to_linear(color.b));
    glUniform1f(program->metallic, pbr->metallic);
    glUniform1f(program->roughness, pbr->roughness);
    glUniform1f(program->normal_scale, strength_of(&pbr->normal_map));
    glUniform1f(program->occlusion_strength, strength_of(&pbr->occlusion_map));
    glUniform3f(program->emissive, pbr->emissive.x, pbr->emissive.y, pbr->emissive.z);

    float transforms[MAP_COUNT][6];
    for (int unit = 0; unit < MAP_COUNT; unit++)
        memcpy(transforms[unit], transform_of(map_of(pbr, unit)), sizeof transforms[unit]);
    glUniformMatrix2x3fv(program->uv_transforms, MAP_COUNT, GL_FALSE, transforms[0]);
}

/* Mesa itself skips the calls that change nothing. */
void gl_material_bind(const gl_material *material, const gl_view *view)
{
    const tsr_material *source = material->source;
    const gl_program *program = material->program;
    const tsr_color color = color_of(source);
    glUseProgram(program->name);
    glUniformMatrix4fv(program->camera, 1, GL_FALSE, view->camera.m);
    glUniform4f(program->factor, color.r, color.g, color.b, color.a);
    glUniform1f(program->cutoff, source->mask_cutoff ? *source->mask_cutoff : 0.5f);
    if (material->uses & USES_PBR)
        set_pbr_uniforms(program, source, view->eye);
    if (material->uses & USES_RECTANGLES)
        glUniform2f(program->frame_size, (float)view->width, (float)view->height);
    for (GLenum unit = 0; unit < COUNT_OF(material->textures); unit++) {
        if (material->textures[unit]) {
            glActiveTexture(GL_TEXTURE0 + unit);
            glBindTexture(GL_TEXTURE_2D, material->textures[unit]);
        }
    }
    (material->uses & USES_LIGHT_BLEND ? glEnable : glDisable)(GL_FRAMEBUFFER_SRGB);
    bool both_sides =
        source->double_sided || view->double_sided || material->uses & USES_RECTANGLES;
    (both_sides ? glDisable : glEnable)(GL_CULL_FACE);
}
