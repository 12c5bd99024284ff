/*
 * The .tsm loader. It makes descriptors that point into a file which model_check.c has passed, so a
 * model is drawn where the boot loader put it and nothing is copied.
 */
#include "facets.h"
#include "model_file.h"

#define ALIGNMENT 8

typedef struct model_material {
    tsr_material material;
    tsr_color color;
    tsr_pbr pbr;
} model_material;

static size_t descriptors_size(const model_file *file)
{
    return ALIGNMENT + file->counts[TSR_TSM_TEXTURES] * sizeof(tsr_texture) +
           file->counts[TSR_TSM_MATERIALS] * sizeof(model_material) +
           file->counts[TSR_TSM_MESHES] * sizeof(tsr_mesh) +
           file->counts[TSR_TSM_DRAWS] * sizeof(tsr_draw);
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

static void load_mesh(tsr_mesh *mesh, const tsr_tsm_mesh *record, const model_file *file)
{
    *mesh = (tsr_mesh){
        .vertex_count = record->vertex_count,
        .index_count = 3 * record->triangle_count,
        .bounds = record->bounds,
        .meshlets = model_data(file, record->meshlets),
        .meshlet_triangles = model_data(file, record->triangles),
        .meshlet_count = record->meshlet_count,
    };
    tsr_attribute *attributes[] = {&mesh->positions, &mesh->normals, &mesh->uvs, &mesh->colors,
                                   &mesh->uvs2};
    uint32_t array_size = 4 * (record->vertex_count + TSR_TSM_PADDING);
    uint64_t offset = record->arrays;
    for (uint32_t i = 0; i < TSR_TSM_ATTRIBUTES; i++) {
        if (record->attributes >> i & 1) {
            *attributes[i] =
                (tsr_attribute){model_data(file, offset), 4, .component_stride = array_size};
            offset += (uint64_t)array_size * tsr_tsm_components(i);
        }
    }
    tsr_find_facets(mesh);
}

static void load(tsr_model *model, void *memory, const model_file *file)
{
    tsr_texture *textures = memory;
    model_material *materials = (void *)(textures + file->counts[TSR_TSM_TEXTURES]);
    tsr_mesh *meshes = (void *)(materials + file->counts[TSR_TSM_MATERIALS]);
    tsr_draw *draws = (void *)(meshes + file->counts[TSR_TSM_MESHES]);

    const tsr_tsm_info *info = file->records[TSR_TSM_INFO];
    const tsr_tsm_material *material_records = file->records[TSR_TSM_MATERIALS];
    const tsr_tsm_mesh *mesh_records = file->records[TSR_TSM_MESHES];
    const tsr_mat4 *transforms = file->records[TSR_TSM_TRANSFORMS];
    const tsr_tsm_draw *draw_records = file->records[TSR_TSM_DRAWS];

    *model = (tsr_model){
        .draws = draws,
        .draw_count = file->counts[TSR_TSM_DRAWS],
        .bounds = info->bounds,
        .origin = {info->origin[0], info->origin[1], info->origin[2]},
    };
    load_textures(textures, file);
    for (uint32_t i = 0; i < file->counts[TSR_TSM_MATERIALS]; i++)
        load_material(&materials[i], &material_records[i], textures);
    for (uint32_t i = 0; i < file->counts[TSR_TSM_MESHES]; i++)
        load_mesh(&meshes[i], &mesh_records[i], file);
    for (uint32_t i = 0; i < model->draw_count; i++) {
        const tsr_tsm_draw *record = &draw_records[i];
        draws[i] = (tsr_draw){
            .mesh = &meshes[record->mesh],
            .material = &materials[record->material].material,
            .transforms = &transforms[record->first_transform],
            .instances = &record->instance_count,
        };
        model->triangle_count +=
            (uint64_t)mesh_records[record->mesh].triangle_count * record->instance_count;
    }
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
