#include "random_scene.h"

#include "figures.h"
#include "shaders.h"

typedef enum shape {
    SHAPE_SMALL,
    SHAPE_LARGE,
    SHAPE_SLIVERS,
    SHAPE_ON_SAMPLES, /* Corners on samples and few depths, so that edges and depths tie. */
    SHAPE_THROUGH_NEAR_PLANE,
    SHAPE_ENORMOUS,
    SHAPE_STRIP, /* Each triangle shares an edge with the last. */
    SHAPE_PANES, /* Large and nearly level, so that they cover regions and seldom cross. */
    SHAPES,
} shape;

typedef struct random_view {
    float width, height;
    bool perspective;
} random_view;

/* The point that is seen at (x, y), from -1 to 1, and that lies in view if z does too. */
static tsr_vec3 seen_at(random_view view, float x, float y, float z)
{
    float distance = 3 + 2 * z;
    return view.perspective ? (tsr_vec3){x * distance, y * distance, -distance}
                            : (tsr_vec3){x, y, z};
}

static float on_sample(float pixels)
{
    uint32_t steps = one_in(2) ? 2 : 8;
    return (float)random_below((uint32_t)pixels * steps + 1) / (float)steps / pixels * 2 - 1;
}

static tsr_vec3 random_corner(random_view view, shape kind, const tsr_vec3 *corners, uint32_t i)
{
    tsr_vec3 p = random_vec3(1.2f);
    if (kind == SHAPE_STRIP && i > 0)
        return tsr_vec3_add(corners[i - 1], random_vec3(0.25f));
    if ((kind == SHAPE_SMALL && i % 3) || (kind == SHAPE_SLIVERS && i % 3 == 2))
        return tsr_vec3_add(corners[i - 1], random_vec3(one_in(2) ? 0.03f : 0.2f));
    if (kind == SHAPE_ON_SAMPLES) {
        p.x = on_sample(view.width);
        p.y = on_sample(view.height);
        p.z = i % 3 ? 0 : (float)random_below(3) / 2;
        p = seen_at(view, p.x, p.y, p.z);
        p.z = i % 3 && !view.perspective ? corners[i - 1].z : p.z;
        return p;
    }
    if (kind == SHAPE_PANES) {
        const float z = view.perspective ? (-3 - corners[i - i % 3].z) / 2 : corners[i - i % 3].z;
        return seen_at(view, 3 * p.x, 3 * p.y, i % 3 ? z + p.z / 200 : p.z);
    }
    if (kind == SHAPE_THROUGH_NEAR_PLANE)
        return random_vec3(4);
    float reach = kind == SHAPE_ENORMOUS ? exp2f(random_between(0, 24)) : 1;
    return seen_at(view, p.x * reach, p.y * reach, p.z);
}

static void spoil(tsr_vec3 *corners, uint32_t count)
{
    const float odd[] = {NAN, INFINITY, -INFINITY, 3e38f, -3e38f, 1e20f, 1e-42f, 0};
    for (uint32_t i = 1; i < count; i += 1 + random_below(12)) {
        float value = odd[random_below(COUNT_OF(odd))];
        float *components[] = {&corners[i].x, &corners[i].y, &corners[i].z};
        if (one_in(3))
            corners[i] = corners[i - 1];
        else
            *components[random_below(3)] = value;
    }
}

/* Packed, spread out, or each component apart. Runs of `sharing` vertices have one value. */
static tsr_attribute random_attribute(uint32_t count, uint32_t sharing, uint32_t components,
                                      float low, float high)
{
    uint32_t layout = random_below(4);
    uint32_t floats = count * (components + (layout == 0));
    float *values = ALLOCATE(float, floats);
    const uint32_t stride = layout == 1 ? 1 : components + (layout == 0);
    for (uint32_t i = 0; i < floats; i++)
        values[i] = i / stride % count % sharing ? values[i - stride] : random_between(low, high);
    return layout == 0   ? (tsr_attribute){values, .stride = 4 * (components + 1)}
           : layout == 1 ? (tsr_attribute){values, 4, .component_stride = 4 * count}
                         : (tsr_attribute){.data = values};
}

static void add_attributes(tsr_mesh *mesh)
{
    const uint32_t count = mesh->vertex_count;
    const uint32_t sharing = one_in(3) ? 3 + random_below(2) * random_below(9) : 1; /* Flat. */
    if (one_in(2))
        mesh->normals = random_attribute(count, sharing, 3, -1, 1);
    if (!one_in(4))
        mesh->uvs = random_attribute(count, sharing, 2, -1, one_in(8) ? 1e9f : 2);
    if (one_in(2)) {
        uint32_t *colors = ALLOCATE(uint32_t, count);
        for (uint32_t i = 0; i < count; i++)
            colors[i] = i % sharing ? colors[i - 1] : random_bits();
        mesh->colors.data = colors;
    }

    /* Even a false promise must give one picture, however it is drawn. */
    mesh->normals.faceted = one_in(3);
    mesh->colors.faceted = one_in(2);
    if (one_in(2)) {
        mesh->uvs2 = random_attribute(count, sharing, 2, 0, 1);
        mesh->custom = random_attribute(count, sharing, 4, 0, 8);
    }
    if (one_in(2))
        mesh->tangents = random_attribute(count, sharing, 4, -1, 1);
}

static tsr_bounds bounds_of(const tsr_vec3 *p, uint32_t count)
{
    tsr_bounds b = {p[0], p[0]};
    for (uint32_t i = 1; i < count; i++) {
        b.min = (tsr_vec3){fminf(b.min.x, p[i].x), fminf(b.min.y, p[i].y), fminf(b.min.z, p[i].z)};
        b.max = (tsr_vec3){fmaxf(b.max.x, p[i].x), fmaxf(b.max.y, p[i].y), fmaxf(b.max.z, p[i].z)};
    }
    return b;
}

static const tsr_mesh *random_mesh(random_view view, bool may_pack, bool blended)
{
    const shape kind = random_below(SHAPES);
    const bool small = kind == SHAPE_SMALL || kind == SHAPE_STRIP || kind == SHAPE_SLIVERS;
    const uint32_t triangles = 1 + random_below((small ? 300 : 30) / (blended ? 3 : 1));
    const uint32_t count = kind == SHAPE_STRIP ? triangles + 2 : 3 * triangles;
    tsr_vec3 *corners = ALLOCATE(tsr_vec3, count);
    for (uint32_t i = 0; i < count; i++)
        corners[i] = random_corner(view, kind, corners, i);
    if (one_in(5))
        spoil(corners, count);

    tsr_mesh *mesh = ALLOCATE(tsr_mesh, 1);
    *mesh = (tsr_mesh){.positions.data = corners, .vertex_count = count};
    add_attributes(mesh);
    if (one_in(2))
        mesh->bounds = bounds_of(corners, count);
    if (kind == SHAPE_STRIP || one_in(2)) {
        uint32_t *indices = ALLOCATE(uint32_t, 3 * triangles);
        for (uint32_t i = 0; i < 3 * triangles; i++)
            indices[i] = one_in(200) ? random_bits() : kind == SHAPE_STRIP ? i / 3 + i % 3 : i;
        mesh->indices = indices;
        mesh->index_count = 3 * triangles;
    }
    return !may_pack || one_in(2) ? mesh : packed(mesh);
}

tsr_texture *random_texture(uint32_t width, uint32_t height)
{
    const size_t size = tsr_texture_size(width, height);
    uint32_t *texels = allocate(size);
    for (uint32_t i = 0; i < width * height; i++)
        texels[i] = random_bits();
    tsr_texture *texture = ALLOCATE(tsr_texture, 1);
    const tsr_surface image = {texels, .width = width, .height = height};
    assert_int_equal(tsr_texture_init(texture, texels, size, &image), TSR_OK);
    texture->filter = random_below(3);
    texture->wrap_u = random_below(3);
    texture->wrap_v = one_in(2) ? texture->wrap_u : random_below(3);
    return texture;
}

static uint32_t random_texture_side(void)
{
    return one_in(2) ? 1U << random_below(7) : 1 + random_below(40);
}

static tsr_map random_map(void)
{
    tsr_map map = {.uv_set = random_below(2)};
    if (one_in(2)) {
        const uint32_t width = random_texture_side();
        map.texture = random_texture(width, random_texture_side());
    }
    if (one_in(3)) {
        float *transform = ALLOCATE(float, 6);
        for (int i = 0; i < 6; i++)
            transform[i] = random_between(-2, 2);
        map.uv_transform = transform;
    }
    map.strength = one_in(2) ? NULL : NEW(float, random_between(0, 1));
    return map;
}

static const tsr_pbr *random_pbr(void)
{
    tsr_pbr *pbr = ALLOCATE(tsr_pbr, 1);
    pbr->metallic = random_between(0, 1);
    pbr->roughness = random_between(0, 1);
    pbr->emissive = tsr_vec3_add(random_vec3(0.1f), (tsr_vec3){0.1f, 0.1f, 0.1f});
    pbr->metallic_roughness_map = random_map();
    pbr->normal_map = random_map();
    pbr->occlusion_map = one_in(2) ? pbr->metallic_roughness_map : random_map();
    pbr->emissive_map = random_map();
    pbr->transmission = one_in(2) ? 0 : random_between(0, 1);
    pbr->opacity = random_between(0, 1);
    pbr->transmission_map = random_map();
    return pbr;
}

static const tsr_material *random_material(void)
{
    tsr_material *material = ALLOCATE(tsr_material, 1);
    tsr_vec3 rgb = random_vec3(0.6f);
    const float alpha = random_between(0.2f, 1.1f);
    *material = (tsr_material){0};
    if (!one_in(8))
        material->base_color = NEW(tsr_color, rgb.x + 0.5f, rgb.y + 0.5f, rgb.z + 0.5f, alpha);
    material->alpha_mode = one_in(2) ? TSR_ALPHA_OPAQUE : 1 + random_below(3);
    material->mask_cutoff = one_in(4) ? NULL : NEW(float, random_between(0, 0.5f));
    material->pbr = one_in(3) ? NULL : random_pbr();
    material->double_sided = one_in(2);
    if (one_in(2)) {
        uint32_t width = random_texture_side();
        material->texture = random_texture(width, random_texture_side());
    }
    if (one_in(6))
        material->shader = material->texture ? &wave_shader : &position_shader;
    return material;
}

static const tsr_mat4 *random_transforms(uint32_t count)
{
    tsr_mat4 *transforms = ALLOCATE(tsr_mat4, count);
    for (uint32_t i = 0; i < count; i++) {
        tsr_vec3 axis = random_vec3(1);
        tsr_mat4 turn = tsr_mat4_rotation(axis, random_between(0, 0.5f));
        turn = tsr_mat4_multiply(turn, tsr_mat4_scaling((tsr_vec3){one_in(3) ? -1 : 1, 0.7f, 1}));
        transforms[i] = one_in(3) ? tsr_mat4_identity()
                                  : tsr_mat4_multiply(tsr_mat4_translation(random_vec3(1)), turn);
    }
    return transforms;
}

static tsr_draw random_draw(random_view view)
{
    tsr_draw item = {.material = random_material()};
    item.primitive = one_in(5) ? 1 + random_below(3) : TSR_PRIMITIVE_TRIANGLES;
    item.line_thickness = one_in(2) ? NULL : NEW(float, random_between(0, 5));
    item.mesh = random_mesh(
        view, item.primitive != TSR_PRIMITIVE_LINES && item.primitive != TSR_PRIMITIVE_POINTS,
        item.material->alpha_mode >= TSR_ALPHA_BLEND);
    if (one_in(3)) {
        item.instances = NEW(uint32_t, random_below(4));
        item.transforms = random_transforms(*item.instances);
    }
    if (item.material->shader == &wave_shader &&
        item.mesh->bounds.min.y < item.mesh->bounds.max.y) {
        tsr_bounds *moved = ALLOCATE(tsr_bounds, 1);
        *moved = item.mesh->bounds;
        moved->min.y -= 2 * WAVE_HEIGHT;
        moved->max.y += 2 * WAVE_HEIGHT;
        item.moved_bounds = moved;
    }
    return item;
}

static const tsr_rect *random_rect(uint32_t width, uint32_t height)
{
    tsr_rect rect;
    rect.x = (int32_t)random_below(width) - (int32_t)width / 3;
    rect.y = (int32_t)random_below(height) - (int32_t)height / 3;
    rect.width = 1 + (int32_t)random_below(2 * width);
    rect.height = 1 + (int32_t)random_below(2 * height);
    return NEW(tsr_rect, rect.x, rect.y, rect.width, rect.height);
}

tsr_pass random_pass(uint32_t width, uint32_t height, uint64_t queries[MOST_RANDOM_DRAWS])
{
    const random_view view = {(float)width, (float)height, one_in(2)};
    tsr_pass pass = {.clear_color = random_bits()};
    pass.view_projection =
        view.perspective ? tsr_mat4_perspective(TSR_PI / 2, 1, 0.5f, 5.2f) : tsr_mat4_identity();
    pass.samples = one_in(3) ? 4 : random_below(2);
    tsr_shading *const shadings[] = {NULL, tsr_shading_lit, tsr_shading_unlit, tsr_shading_pbr,
                                     tsr_shading_lit_shadowed};
    pass.shading = shadings[random_below(COUNT_OF(shadings))];
    if (one_in(5))
        pass.viewport_rect = random_rect(width, height);
    if (one_in(5))
        pass.scissor_rect = random_rect(width, height);

    const bool has_queries = one_in(2);
    pass.draw_count = random_below(MOST_RANDOM_DRAWS + 1);
    tsr_draw *draws = ALLOCATE(tsr_draw, pass.draw_count);
    for (uint32_t i = 0; i < pass.draw_count; i++) {
        draws[i] = random_draw(view);
        if (i > 0 && one_in(5)) { /* The same triangles again: every depth ties. */
            const tsr_material *material = draws[i].material;
            draws[i] = draws[i - 1];
            draws[i].material = material;
            draws[i].moved_bounds = NULL;
        }
        draws[i].visible_samples = has_queries && !one_in(4) ? &queries[i] : NULL;
    }
    pass.draws = draws;
    return pass;
}

tsr_settings random_settings(void)
{
    tsr_settings settings = {0};
    settings.strategy = one_in(4) ? TSR_STRATEGY_BANDS : TSR_STRATEGY_TILES;
    settings.binning = one_in(4) ? TSR_BINNING_BOX : TSR_BINNING_EXACT;
    settings.tile_size = 16U << random_below(3);
    settings.tasks = one_in(8) ? 1 : 2 + random_below(3);
    settings.bin_bytes = one_in(3) ? 1 + random_below(4096) : 0;
    return settings;
}
