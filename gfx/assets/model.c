/*
 * The .tsm loader. It makes descriptors that point into a file which model_check.c has passed, so a
 * model is drawn where the boot loader put it and nothing is copied.
 */
#include "facets.h"
#include "model_check.h"

#define ALIGNMENT 8

typedef struct model_material model_material;

static size_t descriptors_size(const model_file *file)
{
    const uint32_t *counts = file->counts;
    return ALIGNMENT + sizeof(struct tsr_model_parts) +
           counts[TSR_TSM_TEXTURES] * sizeof(tsr_texture) +
           counts[TSR_TSM_MATERIALS] * sizeof(model_material) +
           counts[TSR_TSM_MESHES] * sizeof(tsr_mesh) + counts[TSR_TSM_DRAWS] * sizeof(tsr_draw) +
           counts[TSR_TSM_STROKES] * (sizeof(tsr_mesh) + sizeof(tsr_draw)) +
           counts[TSR_TSM_ANIMATIONS] * sizeof(tsr_animation) +
           counts[TSR_TSM_VARIANTS] * sizeof(char *);
}

/* From a section that has an offset for each record of another, or is empty. */
static uint64_t offset_in(const model_file *file, tsr_tsm_kind kind, uint32_t index)
{
    return file->counts[kind] ? *RECORD(file, uint64_t, kind, index) : 0;
}

static void load_textures(tsr_texture *textures, const model_file *file)
{
    const tsr_tsm_image *images = file->records[TSR_TSM_IMAGES];
    const tsr_tsm_texture *records = file->records[TSR_TSM_TEXTURES];
    for (uint32_t i = 0; i < file->counts[TSR_TSM_TEXTURES]; i++) {
        const tsr_tsm_image *image = &images[records[i].image];
        tsr_texture_view(&textures[i], model_data(file, image->texels), image->width, image->height,
                         0);
        textures[i].wrap_u = records[i].wrap_u;
        textures[i].wrap_v = records[i].wrap_v;
        const uint64_t linear = offset_in(file, TSR_TSM_LINEAR_LEVELS, records[i].image);
        if (linear)
            textures[i].linear_shift =
                (int32_t)((linear - image->texels) / 4 - (uint64_t)image->width * image->height);
    }
}

static const tsr_texture *texture_at(const tsr_texture *textures, uint32_t index)
{
    return index == TSR_TSM_NONE ? NULL : &textures[index];
}

static tsr_map load_map(const tsr_tsm_map *record, const tsr_texture *textures,
                        const float *strength)
{
    tsr_map map = {texture_at(textures, record->texture), record->uv_set, .strength = strength};
    /* In a file, six zeros mean no change too. */
    bool zero = true, identity = true;
    for (int i = 0; i < 6; i++) {
        zero &= record->transform[i] == 0;
        identity &= record->transform[i] == (i % 4 ? 0.0f : 1.0f);
    }
    if (!zero && !identity)
        map.uv_transform = record->transform;
    return map;
}

static void load_material(model_material *out, const tsr_tsm_material *record,
                          const tsr_texture *textures)
{
    out->color =
        (tsr_color){record->color[0], record->color[1], record->color[2], record->color[3]};
    out->pbr = (tsr_pbr){
        .metallic = record->metallic,
        .roughness = record->roughness,
        .emissive = record->emissive,
        .metallic_roughness_map = load_map(&record->maps[0], textures, NULL),
        .normal_map = load_map(&record->maps[1], textures, &record->normal_scale),
        .occlusion_map = load_map(&record->maps[2], textures, &record->occlusion_strength),
        .emissive_map = load_map(&record->maps[3], textures, NULL),
    };
    out->material = (tsr_material){
        .base_color = &out->color,
        .texture = texture_at(textures, record->texture),
        .alpha_mode = record->alpha_mode,
        .mask_cutoff = &record->alpha_cutoff,
        .double_sided = record->flags & TSR_TSM_DOUBLE_SIDED,
        .unlit = record->flags & TSR_TSM_UNLIT,
        .pbr = &out->pbr,
    };
}

static void load_materials(model_material *materials, const model_file *file,
                           const tsr_texture *textures)
{
    for (uint32_t i = 0; i < file->counts[TSR_TSM_MATERIALS]; i++)
        load_material(&materials[i], RECORD(file, tsr_tsm_material, TSR_TSM_MATERIALS, i),
                      textures);
    for (uint32_t i = 0; i < file->counts[TSR_TSM_TRANSMISSIONS]; i++) {
        const tsr_tsm_transmission *record =
            RECORD(file, tsr_tsm_transmission, TSR_TSM_TRANSMISSIONS, i);
        materials[i].pbr.transmission = record->share;
        materials[i].pbr.opacity = record->opacity;
        materials[i].pbr.transmission_map = load_map(&record->map, textures, NULL);
    }
}

static tsr_attribute arrays_at(const model_file *file, uint64_t offset, uint32_t vertex_count)
{
    return (tsr_attribute){model_data(file, offset), 4,
                           .component_stride = 4 * (vertex_count + TSR_TSM_PADDING)};
}

static void load_attributes(tsr_mesh *mesh, const model_file *file, uint64_t offset,
                            uint32_t stored)
{
    tsr_attribute *attributes[] = {&mesh->positions, &mesh->normals, &mesh->uvs, &mesh->colors,
                                   &mesh->uvs2};
    for (uint32_t i = 0; i < TSR_TSM_ATTRIBUTES; i++) {
        if (stored >> i & 1) {
            *attributes[i] = arrays_at(file, offset, mesh->vertex_count);
            offset += (uint64_t)attributes[i]->component_stride * tsr_tsm_components(i);
        }
    }
}

static void load_mesh(tsr_mesh *mesh, const model_file *file, uint32_t index)
{
    const tsr_tsm_mesh *record = RECORD(file, tsr_tsm_mesh, TSR_TSM_MESHES, index);
    *mesh = (tsr_mesh){
        .vertex_count = record->vertex_count,
        .index_count = 3 * record->triangle_count,
        .bounds = record->bounds,
        .meshlets = model_data(file, record->meshlets),
        .meshlet_triangles = model_data(file, record->triangles),
        .meshlet_count = record->meshlet_count,
    };
    load_attributes(mesh, file, record->arrays, record->attributes);
    const uint64_t tangents = offset_in(file, TSR_TSM_TANGENTS, index);
    if (tangents)
        mesh->tangents = arrays_at(file, tangents, mesh->vertex_count);
    tsr_find_facets(mesh);
}

/* The strokes' meshes and draws follow the others. */
static void load_draws(tsr_model *model, tsr_draw *draws, tsr_mesh *meshes)
{
    const model_file *file = &model->internal->file;
    const model_material *materials = model->internal->materials;
    const tsr_mat4 *transforms = file->records[TSR_TSM_TRANSFORMS];
    for (uint32_t i = 0; i < file->counts[TSR_TSM_DRAWS]; i++) {
        const tsr_tsm_draw *record = RECORD(file, tsr_tsm_draw, TSR_TSM_DRAWS, i);
        draws[model->draw_count++] = (tsr_draw){
            .mesh = &meshes[record->mesh],
            .material = &materials[record->material].material,
            .transforms = &transforms[record->first_transform],
            .instances = &record->instance_count,
        };
        model->triangle_count +=
            (uint64_t)meshes[record->mesh].index_count / 3 * record->instance_count;
    }
    for (uint32_t i = 0; i < file->counts[TSR_TSM_STROKES]; i++) {
        const tsr_tsm_stroke *record = RECORD(file, tsr_tsm_stroke, TSR_TSM_STROKES, i);
        tsr_mesh *mesh = &meshes[(size_t)file->counts[TSR_TSM_MESHES] + i];
        *mesh = (tsr_mesh){.vertex_count = record->vertex_count, .bounds = record->bounds};
        load_attributes(mesh, file, record->arrays, record->attributes);
        draws[model->draw_count++] = (tsr_draw){
            .mesh = mesh,
            .material = &materials[record->material].material,
            .transforms = &transforms[record->first_transform],
            .instances = &record->instance_count,
            .primitive = record->is_lines ? TSR_PRIMITIVE_LINES : TSR_PRIMITIVE_POINTS,
        };
    }
}

static void load(tsr_model *model, void *memory, const model_file *file)
{
    const uint32_t *counts = file->counts;
    struct tsr_model_parts *parts = memory;
    tsr_texture *textures = (void *)(parts + 1);
    model_material *materials = (void *)(textures + counts[TSR_TSM_TEXTURES]);
    tsr_mesh *meshes = (void *)(materials + counts[TSR_TSM_MATERIALS]);
    tsr_draw *draws = (void *)(meshes + counts[TSR_TSM_MESHES] + counts[TSR_TSM_STROKES]);
    tsr_animation *animations = (void *)(draws + counts[TSR_TSM_DRAWS] + counts[TSR_TSM_STROKES]);
    const char **variants = (void *)(animations + counts[TSR_TSM_ANIMATIONS]);

    const tsr_tsm_info *info = file->records[TSR_TSM_INFO];
    *parts = (struct tsr_model_parts){*file, meshes, materials};
    *model = (tsr_model){
        .draws = draws,
        .bounds = info->bounds,
        .origin = {info->origin[0], info->origin[1], info->origin[2]},
        .animations = animations,
        .variants = variants,
        .animation_count = counts[TSR_TSM_ANIMATIONS],
        .variant_count = counts[TSR_TSM_VARIANTS],
        .camera_count = counts[TSR_TSM_CAMERAS],
        .lamp_count = counts[TSR_TSM_LAMPS],
        .internal = parts,
    };
    load_textures(textures, file);
    load_materials(materials, file, textures);
    for (uint32_t i = 0; i < counts[TSR_TSM_MESHES]; i++)
        load_mesh(&meshes[i], file, i);
    load_draws(model, draws, meshes);
    for (uint32_t i = 0; i < model->animation_count; i++) {
        const tsr_tsm_animation *record = RECORD(file, tsr_tsm_animation, TSR_TSM_ANIMATIONS, i);
        animations[i] = (tsr_animation){model_data(file, record->name.offset), record->seconds};
    }
    for (uint32_t i = 0; i < model->variant_count; i++)
        variants[i] =
            model_data(file, RECORD(file, tsr_tsm_variant, TSR_TSM_VARIANTS, i)->name.offset);
}

tsr_status tsr_model_size(const void *file, size_t file_size, size_t *size)
{
    if (!file || !size)
        return TSR_ERROR_NULL_ARGUMENT;
    model_file sections;
    tsr_status status = tsr_model_find_sections(&sections, file, file_size, false);
    *size = status == TSR_OK ? descriptors_size(&sections) : 0;
    return status;
}

tsr_status tsr_model_open(tsr_model *model, void *memory, size_t size, const void *file,
                          size_t file_size)
{
    if (!model || !memory || !file)
        return TSR_ERROR_NULL_ARGUMENT;
    *model = (tsr_model){0};

    model_file sections;
    tsr_status status = tsr_model_find_sections(&sections, file, file_size, true);
    if (status != TSR_OK)
        return status;
    if (!tsr_model_records_valid(&sections))
        return TSR_ERROR_MODEL_DAMAGED;
    if (size < descriptors_size(&sections))
        return TSR_ERROR_MEMORY_TOO_SMALL;

    load(model, (char *)memory + -(uintptr_t)memory % ALIGNMENT, &sections);
    return TSR_OK;
}
