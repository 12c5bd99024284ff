/* Lays a finished scene out as a .tsm file. */
#include "serialize.h"

#include <float.h>

#include "box.h"

#define ALIGNMENT 64 /* Of sections and of the arrays in DATA: a cache line. */

/* A mesh with more instances than this is measured by its box, not vertex by vertex. */
#define MAX_EXACT_INSTANCES 16

/* An array that goes into DATA. It is freed once it is there, to keep the peak of memory down. */
typedef struct block {
    void *bytes;
    uint64_t offset, size;
    scene_image *image; /* Whose mipmaps are still to be made. */
} block;

typedef struct layout {
    GArray *records[TSR_TSM_DATA];
    GArray *blocks;
    uint64_t data_size;
    char *data;
} layout;

static uint64_t align(uint64_t offset)
{
    return (offset + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

static uint32_t add_record(layout *file, tsr_tsm_kind kind, const void *record)
{
    return g_array_append_vals(file->records[kind], record, 1)->len - 1;
}

static uint64_t add_block(layout *file, void *bytes, uint64_t size, scene_image *image)
{
    block next = {bytes, align(file->data_size), size, image};
    g_array_append_val(file->blocks, next);
    file->data_size = next.offset + size;
    return next.offset;
}

static uint32_t add_image(layout *file, scene_image *image)
{
    if (!image->stored_as) {
        size_t others = (size_t)image->width * image->height - 1;
        if (memcmp(image->texels, image->texels + 1, 4 * others) == 0)
            image->width = image->height = 1; /* One colour all over. */
        uint64_t size = tsr_texture_size(image->width, image->height);
        tsr_tsm_image record = {add_block(file, image->texels, size, image), image->width,
                                image->height};
        image->stored_as = add_record(file, TSR_TSM_IMAGES, &record) + 1;
    }
    return image->stored_as - 1;
}

static uint32_t add_texture(layout *file, const scene_map *map)
{
    if (!map->image)
        return TSR_TSM_NONE;
    uint32_t *stored_as = &map->image->textures_stored_as[map->wrap_u][map->wrap_v];
    if (!*stored_as) {
        tsr_tsm_texture record = {add_image(file, map->image), map->wrap_u, map->wrap_v};
        *stored_as = add_record(file, TSR_TSM_TEXTURES, &record) + 1;
    }
    return *stored_as - 1;
}

static bool is_all_zero(const float transform[6])
{
    bool zero = true;
    for (int i = 0; i < 6; i++)
        zero &= transform[i] == 0;
    return zero;
}

static uint32_t add_material(layout *file, scene_material *material)
{
    if (material->stored_as)
        return material->stored_as - 1;

    tsr_tsm_material record = {
        .texture = add_texture(file, &material->maps[MAP_BASE]),
        .alpha_mode = material->alpha_mode,
        .alpha_cutoff = material->alpha_cutoff,
        .flags = material->double_sided * TSR_TSM_DOUBLE_SIDED | material->unlit * TSR_TSM_UNLIT,
        .metallic = material->metallic,
        .roughness = material->roughness,
        .normal_scale = material->normal_scale,
        .occlusion_strength = material->occlusion_strength,
        .emissive = {material->emissive[0], material->emissive[1], material->emissive[2]},
    };
    memcpy(record.color, material->color, sizeof record.color);
    for (size_t i = 0; i < G_N_ELEMENTS(record.maps); i++) {
        const scene_map *map = &material->maps[MAP_METALLIC_ROUGHNESS + i];
        record.maps[i].texture = add_texture(file, map);
        if (map->image) {
            record.maps[i].uv_set = map->uv_set;
            memcpy(record.maps[i].transform, map->transform, sizeof map->transform);
            /* Six zeros would mean no change. An offset too small to show keeps a zero scale. */
            if (is_all_zero(map->transform))
                record.maps[i].transform[2] = FLT_MIN;
        }
    }
    material->stored_as = add_record(file, TSR_TSM_MATERIALS, &record) + 1;
    return material->stored_as - 1;
}

static void add_draw(layout *file, scene_mesh *mesh, const double origin[3])
{
    tsr_tsm_mesh record = mesh->record;
    record.arrays = add_block(file, mesh->arrays, 4 * tsr_tsm_array_words(&record), NULL);
    record.triangles =
        add_block(file, mesh->triangles, 4ULL * (record.triangle_count + TSR_TSM_PADDING), NULL);
    record.meshlets =
        add_block(file, mesh->meshlets, record.meshlet_count * sizeof(tsr_meshlet), NULL);

    tsr_tsm_draw draw = {
        .mesh = add_record(file, TSR_TSM_MESHES, &record),
        .material = add_material(file, mesh->material),
        .first_transform = file->records[TSR_TSM_TRANSFORMS]->len,
        .instance_count = mesh->instances->len,
    };
    add_record(file, TSR_TSM_DRAWS, &draw);
    for (guint i = 0; i < mesh->instances->len; i++) {
        const double *m = g_array_index(mesh->instances, matrix, i).m;
        tsr_mat4 transform;
        for (int k = 0; k < 16; k++)
            transform.m[k] = (float)(k >= 12 && k < 15 ? m[k] - origin[k - 12] : m[k]);
        add_record(file, TSR_TSM_TRANSFORMS, &transform);
    }
}

static void measure_instance(box *world, const scene_mesh *mesh, const matrix *instance)
{
    const tsr_bounds *local = &mesh->record.bounds;
    size_t array_length = mesh->record.vertex_count + TSR_TSM_PADDING;
    bool exact = mesh->instances->len <= MAX_EXACT_INSTANCES;
    for (size_t i = 0; i < (exact ? mesh->record.vertex_count : 8); i++) {
        float point[3] = {(i & 1 ? local->max : local->min).x, (i & 2 ? local->max : local->min).y,
                          (i & 4 ? local->max : local->min).z};
        for (int axis = 0; exact && axis < 3; axis++)
            memcpy(&point[axis], &mesh->arrays[axis * array_length + i], sizeof *point);
        double placed[3];
        matrix_point(instance, point, placed);
        for (int axis = 0; axis < 3; axis++)
            box_add(world, axis, placed[axis]);
    }
}

/* Stands every instance upright, and finds the bounds and the origin of them all. */
static tsr_tsm_info place_model(const scene *model)
{
    box world = box_empty();
    for (guint i = 0; i < model->meshes->len; i++) {
        const scene_mesh *mesh = model->meshes->pdata[i];
        for (guint k = 0; k < mesh->instances->len; k++) {
            matrix *instance = &g_array_index(mesh->instances, matrix, k);
            *instance = matrix_multiply(model->upright, *instance);
            measure_instance(&world, mesh, instance);
        }
    }

    tsr_tsm_info info;
    box_origin(&world, info.origin);
    bool has_size = false;
    for (int axis = 0; axis < 3; axis++) {
        world.min[axis] -= info.origin[axis];
        world.max[axis] -= info.origin[axis];
        if (!(world.max[axis] - world.min[axis] < BAKE_MAX_EXTENT))
            worker_fail("it is more than the limit of %g units across", BAKE_MAX_EXTENT);
        has_size |= world.max[axis] > world.min[axis];
    }
    if (!has_size)
        worker_fail("all its vertices are at one point");
    info.bounds = box_to_floats(world);
    return info;
}

static void store_block(void *argument, size_t index)
{
    layout *file = argument;
    const block *next = &g_array_index(file->blocks, block, index);
    if (next->image) {
        tsr_surface pixels = {
            .pixels = next->bytes, .width = next->image->width, .height = next->image->height};
        tsr_texture_init(&(tsr_texture){0}, file->data + next->offset, next->size, &pixels);
    } else {
        memcpy(file->data + next->offset, next->bytes, next->size);
    }
    g_free(next->bytes);
}

static GBytes *assemble(layout *file)
{
    tsr_tsm_section sections[TSR_TSM_KINDS];
    uint64_t size = sizeof(tsr_tsm_header) + sizeof sections;
    for (size_t kind = 0; kind < TSR_TSM_KINDS; kind++) {
        GArray *records = kind < TSR_TSM_DATA ? file->records[kind] : NULL;
        sections[kind] = (tsr_tsm_section){
            .flags = TSR_TSM_REQUIRED,
            .offset = align(size),
            .size = records ? (uint64_t)records->len * g_array_get_element_size(records)
                            : file->data_size,
        };
        memcpy(sections[kind].tag, &TSR_TSM_TAGS[4 * kind], sizeof sections[kind].tag);
        size = sections[kind].offset + sections[kind].size;
    }
    if (size > BAKE_MAX_BYTES)
        worker_fail("baked, it would be larger than the limit of 4 GiB");

    char *bytes = g_malloc0(size);
    tsr_tsm_header *header = (tsr_tsm_header *)bytes;
    *header = (tsr_tsm_header){TSR_TSM_MAGIC, TSR_TSM_VERSION, 0, size, TSR_TSM_KINDS, 0};
    memcpy(header + 1, sections, sizeof sections);
    for (size_t kind = 0; kind < TSR_TSM_DATA; kind++) {
        if (sections[kind].size)
            memcpy(bytes + sections[kind].offset, file->records[kind]->data, sections[kind].size);
    }
    file->data = bytes + sections[TSR_TSM_DATA].offset;
    worker_for(file->blocks->len, store_block, file);
    header->checksum = tsr_crc32(0, bytes + TSR_TSM_CHECKED_FROM, size - TSR_TSM_CHECKED_FROM);
    return g_bytes_new_take(bytes, size);
}

GBytes *scene_serialize(scene *model)
{
    layout file = {.blocks = g_array_new(false, false, sizeof(block))};
    for (int kind = 0; kind < TSR_TSM_DATA; kind++)
        file.records[kind] = g_array_new(false, false, tsr_tsm_record_size(kind));

    tsr_tsm_info info = place_model(model);
    add_record(&file, TSR_TSM_INFO, &info);
    for (guint i = 0; i < model->meshes->len; i++)
        add_draw(&file, model->meshes->pdata[i], info.origin);
    return assemble(&file);
}
