/* The .tsm validator. It trusts no byte, and takes time in proportion to the file's size. */
#include "model_check.h"

#include "../base/base.h"
#include "rig_check.h"

/* The file is drawn in place, so the renderer's own types and limits are part of the format. */
_Static_assert(sizeof(tsr_meshlet) == 36 && sizeof(tsr_mat4) == 64, "version 1 records");
_Static_assert(sizeof(tsr_tsm_anchor) == 68 && sizeof(tsr_tsm_stroke) == 56, "no padding");
_Static_assert(TSR_MESHLET_PADDING <= TSR_TSM_PADDING, "vector loads stay inside the file");

/* Keeps a mesh's index count, and the bytes of one of its vertex arrays, inside 31 bits. */
#define MAX_ELEMENTS (1u << 28)

static tsr_status check_header(const tsr_tsm_header *header, size_t size)
{
    if (!size || __builtin_memcmp(header, TSR_TSM_MAGIC, MIN(size, sizeof header->magic)) != 0)
        return TSR_ERROR_NOT_A_MODEL;
    if (size < sizeof *header)
        return TSR_ERROR_MODEL_TRUNCATED;
    if (header->version > TSR_TSM_VERSION)
        return TSR_ERROR_MODEL_TOO_NEW;
    if (header->file_size > size)
        return TSR_ERROR_MODEL_TRUNCATED;
    if (header->version == 0 || header->section_count > TSR_TSM_MAX_SECTIONS ||
        header->file_size < sizeof *header + header->section_count * sizeof(tsr_tsm_section))
        return TSR_ERROR_MODEL_DAMAGED;
    return TSR_OK;
}

static tsr_status add_section(model_file *file, const tsr_tsm_header *header,
                              const tsr_tsm_section *section)
{
    if (section->offset % 8 || !fits(section->offset, section->size, header->file_size))
        return TSR_ERROR_MODEL_DAMAGED;

    for (size_t kind = 0; kind < TSR_TSM_KINDS; kind++) {
        if (__builtin_memcmp(section->tag, &TSR_TSM_TAGS[4 * kind], 4) != 0)
            continue;
        uint64_t count = section->size / tsr_tsm_record_size(kind);
        if (file->records[kind] || section->size % tsr_tsm_record_size(kind) || count >= UINT32_MAX)
            return TSR_ERROR_MODEL_DAMAGED;
        file->records[kind] = (const char *)header + section->offset;
        file->counts[kind] = (uint32_t)count;
        return TSR_OK;
    }
    return section->flags & TSR_TSM_REQUIRED ? TSR_ERROR_MODEL_TOO_NEW : TSR_OK;
}

static bool checksum_matches(const tsr_tsm_header *header)
{
    return header->checksum == tsr_crc32(0, (const char *)header + TSR_TSM_CHECKED_FROM,
                                         header->file_size - TSR_TSM_CHECKED_FROM);
}

tsr_status tsr_model_find_sections(model_file *file, const void *bytes, size_t size, bool checksum)
{
    *file = (model_file){0};
    if ((uintptr_t)bytes % 8)
        return TSR_ERROR_MODEL_MISALIGNED;
    const tsr_tsm_header *header = bytes;
    tsr_status status = check_header(header, size);
    if (status != TSR_OK)
        return status;

    const tsr_tsm_section *sections = (const void *)(header + 1);
    for (uint32_t i = 0; i < header->section_count && status == TSR_OK; i++)
        status = add_section(file, header, &sections[i]);

    /* A damaged tag looks like a section from the future. Only the checksum tells them apart. */
    if ((checksum || status != TSR_OK) && !checksum_matches(header))
        return TSR_ERROR_MODEL_CHECKSUM;
    return status;
}

static bool bounds_valid(tsr_bounds box)
{
    tsr_vec3 size = tsr_vec3_sub(box.max, box.min);
    return size.x >= 0 && size.y >= 0 && size.z >= 0 &&
           __builtin_isfinite(size.x + size.y + size.z);
}

static bool info_valid(const model_file *file, uint32_t index)
{
    const tsr_tsm_info *info = (const tsr_tsm_info *)file->records[TSR_TSM_INFO] + index;
    return bounds_valid(info->bounds) &&
           __builtin_isfinite(info->origin[0] + info->origin[1] + info->origin[2]);
}

static bool image_valid(const model_file *file, uint32_t index)
{
    const tsr_tsm_image *image = (const tsr_tsm_image *)file->records[TSR_TSM_IMAGES] + index;
    size_t size = tsr_texture_size(image->width, image->height);
    return size && words_fit(file, image->texels, size / 4);
}

static bool texture_valid(const model_file *file, uint32_t index)
{
    const tsr_tsm_texture *texture =
        (const tsr_tsm_texture *)file->records[TSR_TSM_TEXTURES] + index;
    return texture->image < file->counts[TSR_TSM_IMAGES] && texture->wrap_u <= TSR_WRAP_MIRROR &&
           texture->wrap_v <= TSR_WRAP_MIRROR;
}

static bool texture_index_valid(const model_file *file, uint32_t texture)
{
    return texture == TSR_TSM_NONE || texture < file->counts[TSR_TSM_TEXTURES];
}

static bool material_valid(const model_file *file, uint32_t index)
{
    const tsr_tsm_material *material =
        (const tsr_tsm_material *)file->records[TSR_TSM_MATERIALS] + index;
    for (size_t i = 0; i < 4; i++) {
        const tsr_tsm_map *map = &material->maps[i];
        if (!texture_index_valid(file, map->texture) || map->uv_set > 1 ||
            !(material->color[i] >= 0 && material->color[i] <= 1))
            return false;
    }
    return texture_index_valid(file, material->texture) && material->alpha_mode <= TSR_ALPHA_ADD;
}

static bool triangles_valid(const uint32_t *triangles, const tsr_meshlet *meshlet)
{
    /* Adding this to three 7-bit indices sets the top bit of each that is past the last vertex. */
    uint32_t bias = (0x80u - meshlet->vertex_count) * 0x010101u;
    uint32_t seen = 0;
    for (uint32_t i = 0; i < meshlet->triangle_count; i++)
        seen |= triangles[i] | (triangles[i] + bias);
    return !(seen & 0xff808080u);
}

/* Meshlets take the mesh's vertices and triangles in order, and leave none over. */
static bool meshlets_valid(const model_file *file, const tsr_tsm_mesh *mesh)
{
    const tsr_meshlet *meshlets = model_data(file, mesh->meshlets);
    const uint32_t *triangles = model_data(file, mesh->triangles);
    uint32_t vertex = 0, triangle = 0;
    for (uint32_t i = 0; i < mesh->meshlet_count; i++) {
        const tsr_meshlet *meshlet = &meshlets[i];
        if (meshlet->first_vertex != vertex || meshlet->first_triangle != triangle ||
            meshlet->vertex_count > MIN(TSR_MESHLET_VERTICES, mesh->vertex_count - vertex) ||
            meshlet->triangle_count > MIN(TSR_MESHLET_TRIANGLES, mesh->triangle_count - triangle) ||
            !meshlet->triangle_count || !triangles_valid(triangles + triangle, meshlet))
            return false;
        vertex += meshlet->vertex_count;
        triangle += meshlet->triangle_count;
    }
    return vertex == mesh->vertex_count && triangle == mesh->triangle_count;
}

static bool mesh_valid(const model_file *file, uint32_t index)
{
    const tsr_tsm_mesh *mesh = (const tsr_tsm_mesh *)file->records[TSR_TSM_MESHES] + index;
    if (!(mesh->attributes & 1u << TSR_TSM_POSITIONS) || mesh->attributes >> TSR_TSM_ATTRIBUTES ||
        !mesh->triangle_count || MAX(mesh->vertex_count, mesh->triangle_count) > MAX_ELEMENTS)
        return false;

    /* Meshes that shared their triangles would let a small file take very long to check. */
    if (index > 0 && mesh->triangles < mesh[-1].triangles + 4ULL * mesh[-1].triangle_count)
        return false;

    return words_fit(file, mesh->arrays, tsr_tsm_array_words(mesh)) &&
           words_fit(file, mesh->triangles, mesh->triangle_count + TSR_TSM_PADDING) &&
           words_fit(file, mesh->meshlets, mesh->meshlet_count * (sizeof(tsr_meshlet) / 4)) &&
           meshlets_valid(file, mesh);
}

static bool draw_valid(const model_file *file, uint32_t index)
{
    const tsr_tsm_draw *draw = (const tsr_tsm_draw *)file->records[TSR_TSM_DRAWS] + index;
    return draw->mesh < file->counts[TSR_TSM_MESHES] &&
           draw->material < file->counts[TSR_TSM_MATERIALS] && draw->instance_count > 0 &&
           fits(draw->first_transform, draw->instance_count, file->counts[TSR_TSM_TRANSFORMS]);
}

/* The second set of levels follows the first, within reach of a 32-bit index. */
static bool linear_levels_valid(const model_file *file, uint32_t index)
{
    const tsr_tsm_image *image = RECORD(file, tsr_tsm_image, TSR_TSM_IMAGES, index);
    const uint64_t offset = *RECORD(file, uint64_t, TSR_TSM_LINEAR_LEVELS, index);
    const uint64_t size = tsr_texture_size(image->width, image->height);
    return !offset || (offset >= image->texels + size && offset - image->texels <= UINT32_MAX &&
                       words_fit(file, offset, size / 4 - (uint64_t)image->width * image->height));
}

static bool tangents_valid(const model_file *file, uint32_t index)
{
    const tsr_tsm_mesh *mesh = RECORD(file, tsr_tsm_mesh, TSR_TSM_MESHES, index);
    const uint64_t offset = *RECORD(file, uint64_t, TSR_TSM_TANGENTS, index);
    return !offset || words_fit(file, offset, 4ULL * (mesh->vertex_count + TSR_TSM_PADDING));
}

static bool transmission_valid(const model_file *file, uint32_t index)
{
    const tsr_tsm_map *map = &RECORD(file, tsr_tsm_transmission, TSR_TSM_TRANSMISSIONS, index)->map;
    return texture_index_valid(file, map->texture) && map->uv_set <= 1;
}

static bool stroke_valid(const model_file *file, uint32_t index)
{
    const tsr_tsm_stroke *stroke = RECORD(file, tsr_tsm_stroke, TSR_TSM_STROKES, index);
    const tsr_tsm_mesh as_mesh = {.vertex_count = stroke->vertex_count,
                                  .attributes = stroke->attributes};
    return stroke->attributes & 1u << TSR_TSM_POSITIONS &&
           !(stroke->attributes >> TSR_TSM_ATTRIBUTES) && stroke->vertex_count <= MAX_ELEMENTS &&
           words_fit(file, stroke->arrays, tsr_tsm_array_words(&as_mesh)) &&
           stroke->material < file->counts[TSR_TSM_MATERIALS] &&
           fits(stroke->first_transform, stroke->instance_count, file->counts[TSR_TSM_TRANSFORMS]);
}

/* Such a section has a record for each of another's, or none. */
static bool goes_with(const model_file *file, tsr_tsm_kind kind, tsr_tsm_kind other)
{
    return !file->counts[kind] || file->counts[kind] == file->counts[other];
}

static bool all_valid(const model_file *file, tsr_tsm_kind kind,
                      bool (*valid)(const model_file *file, uint32_t index))
{
    for (uint32_t i = 0; i < file->counts[kind]; i++) {
        if (!valid(file, i))
            return false;
    }
    return true;
}

bool tsr_model_records_valid(const model_file *file)
{
    return file->counts[TSR_TSM_INFO] == 1 &&
           (file->counts[TSR_TSM_DRAWS] || file->counts[TSR_TSM_STROKES]) &&
           fits(file->counts[TSR_TSM_DRAWS], file->counts[TSR_TSM_STROKES], UINT32_MAX) &&
           goes_with(file, TSR_TSM_LINEAR_LEVELS, TSR_TSM_IMAGES) &&
           goes_with(file, TSR_TSM_TANGENTS, TSR_TSM_MESHES) &&
           goes_with(file, TSR_TSM_TRANSMISSIONS, TSR_TSM_MATERIALS) &&
           all_valid(file, TSR_TSM_INFO, info_valid) &&
           all_valid(file, TSR_TSM_IMAGES, image_valid) &&
           all_valid(file, TSR_TSM_TEXTURES, texture_valid) &&
           all_valid(file, TSR_TSM_MATERIALS, material_valid) &&
           all_valid(file, TSR_TSM_MESHES, mesh_valid) &&
           all_valid(file, TSR_TSM_DRAWS, draw_valid) &&
           all_valid(file, TSR_TSM_LINEAR_LEVELS, linear_levels_valid) &&
           all_valid(file, TSR_TSM_TANGENTS, tangents_valid) &&
           all_valid(file, TSR_TSM_TRANSMISSIONS, transmission_valid) &&
           all_valid(file, TSR_TSM_STROKES, stroke_valid) && tsr_rig_is_valid(file);
}
