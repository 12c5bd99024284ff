/* Plain meshes in every layout, and packing them into meshlets. */
#include "figures.h"

static tsr_mesh *indexed_mesh(uint32_t vertices, uint32_t triangles)
{
    tsr_mesh *mesh = scattered_triangles(vertices / 3, 64, 64, 9);
    uint32_t *indices = ALLOCATE(uint32_t, 3 * triangles);
    for (uint32_t i = 0; i < 3 * triangles; i++)
        indices[i] = random_below(vertices);
    mesh->indices = indices;
    mesh->index_count = 3 * triangles;
    return mesh;
}

static tsr_vec3 packed_position(const tsr_mesh *mesh, uint32_t vertex)
{
    const float *x = (const float *)mesh->positions.data + vertex;
    const size_t step = mesh->positions.component_stride / 4;
    return (tsr_vec3){x[0], x[step], x[2 * step]};
}

static void assert_inside(tsr_vec3 p, tsr_bounds b)
{
    assert_true(p.x >= b.min.x && p.y >= b.min.y && p.z >= b.min.z);
    assert_true(p.x <= b.max.x && p.y <= b.max.y && p.z <= b.max.z);
}

TEST(packing_keeps_every_corner_in_order_within_its_bounds)
{
    seed_random(16);
    /* With few vertices the triangles fill a meshlet first, and with many the vertices do. */
    for (uint32_t vertices = 3; vertices < 1000; vertices *= 4) {
        const tsr_mesh *plain = indexed_mesh(vertices, 300), *mesh = packed(plain);
        uint32_t corner = 0;
        for (uint32_t m = 0; m < mesh->meshlet_count; m++) {
            const tsr_meshlet *meshlet = &mesh->meshlets[m];
            assert_in_range(meshlet->vertex_count, 1, TSR_MESHLET_VERTICES);
            assert_in_range(meshlet->triangle_count, 1, TSR_MESHLET_TRIANGLES);
            for (uint32_t i = 0; i < 3U * meshlet->triangle_count; i++) {
                const uint32_t word = mesh->meshlet_triangles[meshlet->first_triangle + i / 3];
                const uint32_t local = (word >> (8 * (i % 3))) & 0xff;
                const uint32_t from = plain->indices[corner++], to = meshlet->first_vertex + local;
                assert_true(local < meshlet->vertex_count);
                const tsr_vec3 p = packed_position(mesh, to);
                assert_memory_equal(&p, (const tsr_vec3 *)plain->positions.data + from, sizeof p);
                assert_int_equal(((const uint32_t *)mesh->colors.data)[to],
                                 ((const uint32_t *)plain->colors.data)[from]);
                assert_inside(p, meshlet->bounds);
                assert_inside(p, mesh->bounds);
            }
        }
        assert_true(corner == 900 && mesh->index_count == 900);
        assert_true(vertices > TSR_MESHLET_VERTICES || mesh->meshlet_count == 3);
    }
}

TEST(interleaved_planar_and_packed_meshes_draw_alike)
{
    enum {
        VERTICES = 150
    };
    seed_random(17);
    struct vertex {
        uint32_t color;
        tsr_vec3 position, normal;
    } interleaved[VERTICES];
    float planar[3][VERTICES];
    tsr_mesh meshes[3];
    meshes[0] = *indexed_mesh(VERTICES, 100);
    meshes[0].normals = scattered_triangles(VERTICES / 3, 0, 0, 1)->positions;
    for (uint32_t i = 0; i < VERTICES; i++) {
        const tsr_vec3 n = ((const tsr_vec3 *)meshes[0].normals.data)[i];
        interleaved[i] = (struct vertex){((const uint32_t *)meshes[0].colors.data)[i],
                                         ((const tsr_vec3 *)meshes[0].positions.data)[i], n};
        planar[0][i] = n.x;
        planar[1][i] = n.y;
        planar[2][i] = n.z;
    }
    meshes[1] = meshes[2] = meshes[0];
    meshes[1].colors = (tsr_attribute){&interleaved->color, .stride = sizeof *interleaved};
    meshes[1].positions = (tsr_attribute){&interleaved->position, .stride = sizeof *interleaved};
    meshes[1].normals = (tsr_attribute){&interleaved->normal, .stride = sizeof *interleaved};
    meshes[2].normals =
        (tsr_attribute){planar, sizeof **planar, .component_stride = sizeof *planar};

    const picture expected = draw_figures(64, &(tsr_draw){.mesh = meshes}, 1);
    assert_true(count_color(&expected, BLACK) < 64 * 64 / 2);
    for (uint32_t i = 1; i < 6; i++) {
        const tsr_draw item = {.mesh = i < 3 ? &meshes[i] : packed(&meshes[i - 3])};
        const picture p = draw_figures(64, &item, 1);
        assert_same_picture(&p, &expected);
    }
}

TEST(a_wild_index_names_the_last_vertex_and_a_partial_triangle_is_ignored)
{
    tsr_mesh *mesh = rectangle(2, 3, 9, 7, 0.5f);
    mesh->indices = (const uint32_t[]){0, 1, 2, 0, 2, UINT32_MAX, 1, 2};
    mesh->index_count = 8;
    for (int pack = 0; pack < 2; pack++) {
        const picture p = draw_figures(16, &(tsr_draw){.mesh = pack ? packed(mesh) : mesh}, 1);
        assert_rectangle(&p, (tsr_rect){2, 3, 7, 4}, WHITE, BLACK);
        assert_int_equal(p.stats.triangles, 2);
    }
}

TEST(empty_meshes_among_others_draw_nothing)
{
    const tsr_mesh *empty = mesh_of((tsr_vec3[2]){{0}}, 2);
    const tsr_draw draws[] = {
        {.mesh = empty},
        {.mesh = packed(empty)},
        {.mesh = rectangle(2, 3, 9, 7, 0.5f)},
        {.mesh = empty, .instances = &(uint32_t){5}},
    };
    const picture p = draw_figures(16, draws, COUNT_OF(draws));
    assert_rectangle(&p, (tsr_rect){2, 3, 7, 4}, WHITE, BLACK);
}

TEST(writing_to_the_arrays_changes_the_next_frame)
{
    const tsr_draw item = {.mesh = rectangle(0, 0, 4, 4, 0.5f)};
    tsr_vec3 *corners = (tsr_vec3 *)item.mesh->positions.data;
    for (int32_t frame = 0; frame < 3; frame++) {
        const picture p = draw_figures(16, &item, 1);
        assert_rectangle(&p, (tsr_rect){5 * frame, 0, 4, 4}, WHITE, BLACK);
        for (int i = 0; i < 4; i++)
            corners[i].x += 5;
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GFX_TEST(packing_keeps_every_corner_in_order_within_its_bounds),
        GFX_TEST(interleaved_planar_and_packed_meshes_draw_alike),
        GFX_TEST(a_wild_index_names_the_last_vertex_and_a_partial_triangle_is_ignored),
        GFX_TEST(empty_meshes_among_others_draw_nothing),
        GFX_TEST(writing_to_the_arrays_changes_the_next_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
