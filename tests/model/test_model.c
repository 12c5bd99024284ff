/*
 * The validator and the loader, on version1.tsm. That file is frozen: every release must open it.
 * It spans -1 to 1 in x and y. Top left is a masked quad with every attribute and map, textured red
 * and green above blue and yellow. Below are two instances, one mirrored, of a half-clear green
 * grid.
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tessera/tsm.h>

#include "fuzz.h"
#include "opened.h"
#include "tests/arch/unit.h"

static _Alignas(8) uint8_t fixture[8192], file[sizeof fixture + 256];
static size_t size;

static tsr_tsm_header *const header = (tsr_tsm_header *)file;
static tsr_tsm_section *const sections = (tsr_tsm_section *)(file + sizeof *header);

#define RECORDS(type, kind) ((type *)(file + sections[kind].offset))

static int restore(void **state __attribute__((unused)))
{
    memset(file, 0, sizeof file);
    memcpy(file, fixture, size);
    return 0;
}

static tsr_status open_file(tsr_model *model, size_t file_size)
{
    static char memory[8192];
    return tsr_model_open(model, memory + 1, sizeof memory - 1, file, file_size);
}

TEST(version_1_opens_with_all_its_fields)
{
    tsr_model model;
    assert_int_equal(open_file(&model, size), TSR_OK);
    assert_int_equal(model.draw_count, 2);
    assert_int_equal(model.triangle_count, 2 + 2 * 128);
    assert_true(model.origin[0] == 500000 && model.origin[2] == -250000);
    assert_true(model.bounds.min.x == -1 && model.bounds.max.y == 1);

    const tsr_material *quad = model.draws[0].material, *grid = model.draws[1].material;
    assert_true(quad->alpha_mode == TSR_ALPHA_MASK && *quad->mask_cutoff == 0.375f);
    assert_true(quad->texture->wrap_u == TSR_WRAP_CLAMP &&
                quad->texture->wrap_v == TSR_WRAP_MIRROR);
    assert_true(grid->alpha_mode == TSR_ALPHA_BLEND && grid->double_sided && grid->unlit);
    assert_false(quad->double_sided || quad->unlit || grid->texture);

    const tsr_pbr *pbr = quad->pbr;
    assert_true(pbr->metallic == 0.25f && pbr->roughness == 0.75f && pbr->emissive.y == 0.5f);
    assert_true(*pbr->normal_map.strength == 0.5f && *pbr->occlusion_map.strength == 0.125f);
    assert_ptr_equal(pbr->metallic_roughness_map.texture->texels, quad->texture->texels);
    assert_int_equal(pbr->normal_map.texture->widths[0], 3);
    assert_int_equal(pbr->occlusion_map.uv_set, 1);
    assert_true(pbr->emissive_map.uv_transform[4] == 3 &&
                pbr->emissive_map.uv_transform[5] == 0.25f);
    assert_int_equal(((const uint8_t *)quad->texture->texels - file) % 64, 0);

    const tsr_mesh *mesh = model.draws[0].mesh;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) /* Its second UVs are its x and y. */
        assert_true(((const float *)mesh->uvs2.data)[i] ==
                    ((const float *)mesh->positions.data)[i]);
    assert_null(model.draws[1].mesh->normals.data);
}

TEST(version_1_draws_its_picture)
{
    tsr_model model;
    uint32_t pixels[PICTURE_SIDE][PICTURE_SIDE];
    assert_int_equal(open_file(&model, size), TSR_OK);
    assert_int_equal(draw_model(&model, (tsr_settings){0}, tsr_shading_unlit, *pixels), TSR_OK);
    assert_int_equal(pixels[2][2] & 0xffffff, 0xff0000);
    assert_int_equal(pixels[18][18] & 0xffffff, 0xffff00);
    assert_in_range(pixels[17][1] & 0xffffff, 0xe0, 0xfe); /* Blue, dimmed by a vertex colour. */
    assert_int_equal(pixels[10][30] & 0xffffff, 0);
    for (int x = 0; x < PICTURE_SIDE; x++)
        assert_in_range(pixels[30][x] & 0xffffff, 0x007f00, 0x008000);
}

TEST(version_1_can_be_posed)
{
    opened copy;
    uint32_t at_rest[PICTURE_SIDE * PICTURE_SIDE], posed[PICTURE_SIDE * PICTURE_SIDE];
    assert_int_equal(open_copy(&copy, file, size), TSR_OK);
    assert_int_equal(copy.model.animation_count + copy.model.camera_count, 0);
    assert_int_equal(draw_model(&copy.model, (tsr_settings){0}, NULL, at_rest), TSR_OK);
    tsr_pose_sample(&copy.pose, 0, 1);
    tsr_pose_update(&copy.pose, NULL);
    tsr_model shown = copy.model;
    shown.draws = copy.pose.draws;
    assert_int_equal(draw_model(&shown, (tsr_settings){0}, NULL, posed), TSR_OK);
    assert_memory_equal(posed, at_rest, sizeof posed);
    close_copy(&copy);
}

TEST(every_truncation_is_refused)
{
    assert_int_equal(open_and_draw(file, 0), TSR_ERROR_NOT_A_MODEL);
    for (size_t length = 1; length < size; length++)
        assert_int_equal(open_and_draw(file, length), TSR_ERROR_MODEL_TRUNCATED);

    /* And again with a header, and then a last section, that agree with the cut. */
    tsr_tsm_section *data = &sections[TSR_TSM_DATA];
    for (size_t length = size - 1; length >= sizeof *header; length--) {
        header->file_size = length;
        assert_int_equal(open_and_draw(file, length), TSR_ERROR_MODEL_DAMAGED);
        data->size = length > data->offset ? length - data->offset : 0;
        assert_int_equal(open_and_draw(file, length), TSR_ERROR_MODEL_DAMAGED);
    }
}

TEST(every_changed_byte_is_noticed)
{
    tsr_model model;
    for (size_t i = 0; i < size; i++) {
        file[i] ^= 1 << i % 8;
        tsr_status status = open_file(&model, size);
        assert_int_not_equal(status, TSR_OK);
        if (i >= sizeof *header)
            assert_int_equal(status, TSR_ERROR_MODEL_CHECKSUM);
        file[i] = fixture[i];
    }
}

#define ASSERT_DAMAGED(change)                                                \
    do {                                                                      \
        change;                                                               \
        assert_int_equal(open_and_draw(file, size), TSR_ERROR_MODEL_DAMAGED); \
        restore(NULL);                                                        \
    } while (0)

TEST(every_offset_count_and_index_is_checked)
{
    tsr_tsm_mesh *meshes = RECORDS(tsr_tsm_mesh, TSR_TSM_MESHES);
    tsr_tsm_material *material = RECORDS(tsr_tsm_material, TSR_TSM_MATERIALS);
    tsr_tsm_draw *draws = RECORDS(tsr_tsm_draw, TSR_TSM_DRAWS);
    uint8_t *data = RECORDS(uint8_t, TSR_TSM_DATA);
    uint64_t data_size = sections[TSR_TSM_DATA].size;
    tsr_meshlet *meshlet = (tsr_meshlet *)(data + meshes->meshlets);

    ASSERT_DAMAGED(header->version = 0);
    ASSERT_DAMAGED(header->section_count = UINT32_MAX);
    ASSERT_DAMAGED(sections[TSR_TSM_DRAWS].offset += 4);
    ASSERT_DAMAGED(sections[TSR_TSM_DRAWS].offset = UINT64_MAX - 7);
    ASSERT_DAMAGED(sections[TSR_TSM_DRAWS].size--);
    ASSERT_DAMAGED(sections[TSR_TSM_DRAWS].size = 0);
    ASSERT_DAMAGED(sections[TSR_TSM_INFO].size = 0);
    ASSERT_DAMAGED(sections[TSR_TSM_IMAGES] = sections[TSR_TSM_INFO]);
    ASSERT_DAMAGED(RECORDS(tsr_tsm_info, TSR_TSM_INFO)->bounds.max.y = NAN);
    ASSERT_DAMAGED(RECORDS(tsr_tsm_info, TSR_TSM_INFO)->origin[1] = INFINITY);
    ASSERT_DAMAGED(RECORDS(tsr_tsm_image, TSR_TSM_IMAGES)->width = 0);
    ASSERT_DAMAGED(RECORDS(tsr_tsm_image, TSR_TSM_IMAGES)->texels = data_size - 16);
    ASSERT_DAMAGED(RECORDS(tsr_tsm_image, TSR_TSM_IMAGES)->texels += 2);
    ASSERT_DAMAGED(RECORDS(tsr_tsm_texture, TSR_TSM_TEXTURES)->image = 2);
    ASSERT_DAMAGED(RECORDS(tsr_tsm_texture, TSR_TSM_TEXTURES)->wrap_v = 3);
    ASSERT_DAMAGED(material->texture = 3);
    ASSERT_DAMAGED(material->maps[3].texture = 3);
    ASSERT_DAMAGED(material->maps[0].uv_set = 2);
    ASSERT_DAMAGED(material->alpha_mode = 4);
    ASSERT_DAMAGED(material->color[3] = NAN);
    ASSERT_DAMAGED(meshes->attributes &= ~1u);
    ASSERT_DAMAGED(meshes->attributes |= 1 << TSR_TSM_ATTRIBUTES);
    ASSERT_DAMAGED(meshes->arrays = data_size - 4 * tsr_tsm_array_words(meshes) + 4);
    ASSERT_DAMAGED(meshes->vertex_count++);
    ASSERT_DAMAGED(meshes->triangle_count++);
    ASSERT_DAMAGED(meshes[1].meshlet_count++);
    ASSERT_DAMAGED(meshes[1] = meshes[0]);
    ASSERT_DAMAGED(meshlet->first_vertex++);
    ASSERT_DAMAGED(meshlet->first_triangle++);
    ASSERT_DAMAGED(meshlet->vertex_count = meshes->vertex_count = TSR_MESHLET_VERTICES + 1);
    for (int corner = 0; corner < 4; corner++) {
        ASSERT_DAMAGED(data[meshes->triangles + corner] = meshlet->vertex_count);
        ASSERT_DAMAGED(data[meshes->triangles + corner] = 0x84);
    }
    ASSERT_DAMAGED(draws->mesh = 2);
    ASSERT_DAMAGED(draws->material = 2);
    ASSERT_DAMAGED(draws->instance_count = 0);
    ASSERT_DAMAGED(draws[1].instance_count++);
    ASSERT_DAMAGED(draws[1].first_transform = UINT32_MAX);
}

TEST(an_unknown_section_is_skipped_unless_it_is_required)
{
    /* The table grows over the first section, so that moves to the end. */
    size_t end = (size + 7) / 8 * 8;
    memcpy(file + end, RECORDS(void, TSR_TSM_INFO), sizeof(tsr_tsm_info));
    sections[TSR_TSM_INFO].offset = end;
    header->file_size = end + sizeof(tsr_tsm_info);
    tsr_tsm_section *added = &sections[header->section_count++];
    *added = (tsr_tsm_section){.tag = {'N', 'E', 'X', 'T'}, .offset = 8, .size = 13};
    assert_int_equal(open_and_draw(file, header->file_size), TSR_OK);
    added->flags = TSR_TSM_REQUIRED;
    assert_int_equal(open_and_draw(file, header->file_size), TSR_ERROR_MODEL_TOO_NEW);
}

TEST(each_misuse_has_its_code)
{
    tsr_model model;
    size_t needed;
    assert_int_equal(open_file(&model, size + 100), TSR_OK); /* A loader may pad a module. */
    assert_int_equal(tsr_model_size(NULL, size, &needed), TSR_ERROR_NULL_ARGUMENT);
    assert_int_equal(tsr_model_size(file + 4, size, &needed), TSR_ERROR_MODEL_MISALIGNED);
    assert_int_equal(tsr_model_size(file + 8, size, &needed), TSR_ERROR_NOT_A_MODEL);
    assert_int_equal(tsr_model_size(file, size, &needed), TSR_OK);
    assert_int_equal(tsr_model_open(&model, &needed, needed - 1, file, size),
                     TSR_ERROR_MEMORY_TOO_SMALL);
    header->version++;
    assert_int_equal(open_file(&model, size), TSR_ERROR_MODEL_TOO_NEW);
}

TEST(transparent_black_is_not_taken_for_white)
{
    memset(RECORDS(tsr_tsm_material, TSR_TSM_MATERIALS)[1].color, 0, 4 * sizeof(float));
    reseal(file, size);
    tsr_model model;
    uint32_t pixels[PICTURE_SIDE][PICTURE_SIDE];
    assert_int_equal(open_file(&model, size), TSR_OK);
    assert_int_equal(draw_model(&model, (tsr_settings){0}, NULL, *pixels), TSR_OK);
    assert_int_equal(pixels[30][30] & 0xffffff, 0);
}

TEST(seeded_damage_is_refused_or_drawn)
{
    enum {
        ROUNDS = 3000
    };
    const unsigned drawn = count_drawn_damaged(fixture, size, ROUNDS);
    assert_in_range(drawn, ROUNDS / 4, ROUNDS * 3 / 4); /* Both outcomes are well tried. */
}

int main(int argc, char **argv)
{
    FILE *stream = argc == 2 ? fopen(argv[1], "rb") : NULL;
    if (!stream) {
        fputs("usage: test_model version1.tsm\n", stderr);
        return 2;
    }
    size = fread(fixture, 1, sizeof fixture, stream);
    fclose(stream);

    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(version_1_opens_with_all_its_fields, restore),
        cmocka_unit_test_setup(version_1_draws_its_picture, restore),
        cmocka_unit_test_setup(version_1_can_be_posed, restore),
        cmocka_unit_test_setup(every_truncation_is_refused, restore),
        cmocka_unit_test_setup(every_changed_byte_is_noticed, restore),
        cmocka_unit_test_setup(every_offset_count_and_index_is_checked, restore),
        cmocka_unit_test_setup(an_unknown_section_is_skipped_unless_it_is_required, restore),
        cmocka_unit_test_setup(each_misuse_has_its_code, restore),
        cmocka_unit_test_setup(transparent_black_is_not_taken_for_white, restore),
        cmocka_unit_test_setup(seeded_damage_is_refused_or_drawn, restore),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
