#include "scene.h"

#include <math.h>

void scene_init(scene *model)
{
    *model = (scene){
        .meshes = g_ptr_array_new(),
        .materials = g_ptr_array_new(),
        .images = g_ptr_array_new(),
        .images_by_content = g_hash_table_new(g_bytes_hash, g_bytes_equal),
        .images_by_path = g_hash_table_new(g_str_hash, g_str_equal),
        .masked_images = g_hash_table_new(g_str_hash, g_str_equal),
        .upright = matrix_identity(),
        .rig = rig_new(),
        .variants = g_ptr_array_new(),
    };
}

scene_material *scene_add_material(scene *model)
{
    scene_material *material = g_new(scene_material, 1);
    *material = (scene_material){
        .color = {1, 1, 1, 1},
        .alpha_cutoff = 0.5f,
        .roughness = 1,
        .normal_scale = 1,
        .occlusion_strength = 1,
        .uv_sets = {-1, -1},
    };
    for (int kind = 0; kind < MAP_KINDS; kind++)
        material->maps[kind] = (scene_map){.transform = {1, 0, 0, 0, 1, 0}};
    g_ptr_array_add(model->materials, material);
    return material;
}

scene_image *scene_add_image(scene *model, const char *name, GBytes *encoded)
{
    scene_image *image = encoded ? g_hash_table_lookup(model->images_by_content, encoded) : NULL;
    if (image)
        return image;

    image = g_new0(scene_image, 1);
    image->name = g_strdup(name);
    image->encoded = encoded;
    if (encoded)
        g_hash_table_insert(model->images_by_content, encoded, image);
    g_ptr_array_add(model->images, image);
    return image;
}

void scene_check_triangles(uint64_t count)
{
    if (count > BAKE_MAX_TRIANGLES)
        worker_fail("it has more than the limit of %u triangles", BAKE_MAX_TRIANGLES);
}

void scene_check_instances(uint64_t count)
{
    if (count > BAKE_MAX_INSTANCES)
        worker_fail("it has more than the limit of %u instances", BAKE_MAX_INSTANCES);
}

void scene_check_depth(uint64_t depth)
{
    if (depth > BAKE_MAX_NODE_DEPTH)
        worker_fail("its node depth is more than the limit of %u", BAKE_MAX_NODE_DEPTH);
}

scene_mesh *scene_add_mesh(scene *model, uint64_t triangle_count)
{
    scene_check_triangles(triangle_count);
    scene_check_triangles(model->triangle_count += triangle_count);

    scene_mesh *mesh = g_new0(scene_mesh, 1);
    mesh->triangle_count = (uint32_t)triangle_count;
    mesh->instances = g_array_new(false, false, sizeof(anchor));
    g_ptr_array_add(model->meshes, mesh);
    return mesh;
}

scene_mesh *scene_add_strokes(scene *model, uint64_t count, bool is_lines)
{
    if (count > BAKE_MAX_TRIANGLES || model->triangle_count + count > BAKE_MAX_TRIANGLES)
        worker_fail("it has more than the limit of %u points, lines and triangles",
                    BAKE_MAX_TRIANGLES);
    scene_mesh *mesh = scene_add_mesh(model, count);
    mesh->triangle_count = 0;
    mesh->stroke_count = (uint32_t)count;
    mesh->is_lines = is_lines;
    return mesh;
}

size_t scene_face_size(const scene_mesh *mesh)
{
    return mesh->triangle_count ? 3 : mesh->is_lines ? 2 : 1;
}

size_t scene_corner_count(const scene_mesh *mesh)
{
    return scene_face_size(mesh) * (mesh->triangle_count + mesh->stroke_count);
}

void scene_add_instance(scene *model, scene_mesh *mesh, anchor place)
{
    matrix transform = rig_at_rest(&model->rig, place);
    scene_check_instances(++model->instance_count);
    model->drawn_triangle_count += mesh->triangle_count + 2ULL * mesh->stroke_count;
    if (model->drawn_triangle_count > BAKE_MAX_DRAWN_TRIANGLES)
        worker_fail("its instances have more than the limit of %u triangles",
                    BAKE_MAX_DRAWN_TRIANGLES);
    for (int i = 0; i < 16; i++) {
        if (!isfinite(transform.m[i]))
            worker_fail("a node's transform is not made of finite numbers");
    }
    g_array_append_val(mesh->instances, place);
}

void scene_unshare_mesh(scene_mesh *mesh)
{
    size_t corners = scene_corner_count(mesh);
    for (int attribute = 0; attribute < SCENE_ATTRIBUTES; attribute++) {
        g_autofree uint32_t *shared = mesh->attributes[attribute];
        if (!shared)
            continue;
        size_t components = scene_components(attribute);
        uint32_t *own = mesh->attributes[attribute] = g_new(uint32_t, corners * components);
        for (size_t i = 0; i < corners; i++)
            memcpy(own + i * components, shared + mesh->indices[i] * components, 4 * components);
    }
    for (size_t i = 0; i < corners; i++)
        mesh->indices[i] = (uint32_t)i;
    mesh->vertex_count = (uint32_t)corners;
}

uint32_t scene_pack_color(const float color[4])
{
    static const int shifts[] = {16, 8, 0, 24};
    uint32_t packed = 0;
    for (int i = 0; i < 4; i++)
        packed |= (uint32_t)lrintf(fminf(fmaxf(color[i], 0), 1) * 255) << shifts[i];
    return packed;
}

float scene_encode_srgb(float linear)
{
    return linear <= 0.0031308 ? 12.92f * linear : (float)(1.055 * pow(linear, 1 / 2.4) - 0.055);
}
