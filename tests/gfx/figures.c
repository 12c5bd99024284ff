#include "figures.h"

tsr_pass pixel_pass(uint32_t width, uint32_t height, const tsr_draw *draws, uint32_t count)
{
    return (tsr_pass){
        .clear_color = BLACK,
        .view_projection = tsr_mat4_orthographic(0, (float)width, (float)height, 0, 0, -1),
        .draws = draws,
        .draw_count = count,
    };
}

picture draw_figures(uint32_t size, const tsr_draw *draws, uint32_t count)
{
    return draw_every_way(size, size, pixel_pass(size, size, draws, count));
}

tsr_mesh *mesh_of(const tsr_vec3 *corners, uint32_t count)
{
    tsr_mesh *mesh = ALLOCATE(tsr_mesh, 1);
    *mesh = (tsr_mesh){.vertex_count = count};
    mesh->positions.data = memcpy(ALLOCATE(tsr_vec3, count), corners, count * sizeof *corners);
    return mesh;
}

tsr_mesh *triangle(tsr_vec3 a, tsr_vec3 b, tsr_vec3 c)
{
    return mesh_of((tsr_vec3[]){a, b, c}, 3);
}

tsr_mesh *rectangle(float left, float top, float right, float bottom, float depth)
{
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    static const float uvs[] = {0, 0, 0, 1, 1, 1, 1, 0};
    const tsr_vec3 corners[] = {
        {left, top, depth}, {left, bottom, depth}, {right, bottom, depth}, {right, top, depth}};
    tsr_mesh *mesh = mesh_of(corners, 4);
    mesh->uvs.data = uvs;
    mesh->indices = indices;
    mesh->index_count = COUNT_OF(indices);
    return mesh;
}

tsr_mesh *packed(const tsr_mesh *plain)
{
    tsr_mesh *mesh = ALLOCATE(tsr_mesh, 1);
    size_t size = tsr_mesh_pack_size(plain);
    assert_int_equal(tsr_mesh_pack(mesh, allocate(size), size, plain), TSR_OK);
    return mesh;
}

tsr_material *paint(uint32_t color, tsr_alpha_mode mode)
{
    tsr_material *material = ALLOCATE(tsr_material, 1);
    *material = (tsr_material){
        .base_color = NEW(tsr_color, channel_of(color, 2) / 255, channel_of(color, 1) / 255,
                          channel_of(color, 0) / 255, channel_of(color, 3) / 255),
        .alpha_mode = mode,
        .double_sided = true,
    };
    return material;
}

tsr_mesh *scattered_triangles(uint32_t count, float width, float height, float reach)
{
    tsr_vec3 *corners = ALLOCATE(tsr_vec3, 3 * count);
    uint32_t *colors = ALLOCATE(uint32_t, 3 * count);
    for (uint32_t i = 0; i < 3 * count; i += 3) {
        float x = random_between(0, width), y = random_between(0, height);
        for (uint32_t k = i; k < i + 3; k++) {
            corners[k].x = x + random_between(-reach, reach);
            corners[k].y = y + random_between(-reach, reach);
            corners[k].z = random_between(0, 1);
            colors[k] = random_bits() | BLACK;
        }
    }
    tsr_mesh *mesh = ALLOCATE(tsr_mesh, 1);
    *mesh = (tsr_mesh){.positions.data = corners, .colors.data = colors, .vertex_count = 3 * count};
    return mesh;
}

void assert_rectangle(const picture *p, tsr_rect rect, uint32_t inside, uint32_t outside)
{
    for (int32_t y = 0; y < (int32_t)p->height; y++) {
        for (int32_t x = 0; x < (int32_t)p->width; x++) {
            bool in =
                x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
            if (color_at(p, x, y) != (in ? inside : outside))
                fail_msg("pixel (%d, %d) is %08x, not %08x", x, y, color_at(p, x, y),
                         in ? inside : outside);
        }
    }
}
