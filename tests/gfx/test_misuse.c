/* Each misuse gets its own code, and a frame that is refused draws nothing. */
#include <tessera/internal/program.h>

#include "core/memory.h"
#include "figures.h"

/* A good frame of two passes. Each case spoils it in one way, and in the second pass if it can. */
static struct {
    tsr_renderer *renderer;
    picture target;
    uint32_t texel;
    tsr_texture texture;
    tsr_material material;
    tsr_mesh mesh;
    tsr_draw item;
    tsr_pass passes[2];
    tsr_frame frame;
} good;

static tsr_pass *const pass = &good.passes[1];

static void start_afresh(void)
{
    free_allocations(NULL);
    good.renderer = make_renderer((tsr_limits){32, 16, 1, 2, 4096});
    good.target = make_picture(16, 16);
    assert_int_equal(tsr_texture_view(&good.texture, &good.texel, 1, 1, 0), TSR_OK);
    good.material = (tsr_material){.texture = &good.texture};
    good.mesh = *rectangle(0, 0, 16, 16, 0.5f);
    good.item = (tsr_draw){&good.mesh, .material = &good.material};
    good.passes[0] = aimed_at(&good.target, pixel_pass(16, 16, NULL, 0));
    good.passes[1] = aimed_at(&good.target, pixel_pass(16, 16, &good.item, 1));
    good.frame = (tsr_frame){.passes = good.passes, .pass_count = 2};
}

static tsr_status outcome(void)
{
    const tsr_status status = tsr_render(good.renderer, &good.frame, NULL);
    assert_int_equal(count_color(&good.target, GARBAGE), status == TSR_OK ? 0 : 16 * 16);
    assert_int_equal(tsr_render(good.renderer, &(tsr_frame){0}, NULL), TSR_OK); /* Not busy. */
    return status;
}

#define EXPECT(status, ...) assert_int_equal((start_afresh(), __VA_ARGS__, outcome()), status)

TEST(missing_pointers_are_named)
{
    EXPECT(TSR_OK, (void)0);
    EXPECT(TSR_ERROR_NULL_ARGUMENT, good.frame.passes = NULL);
    EXPECT(TSR_ERROR_NULL_ARGUMENT, pass->draws = NULL);
    assert_int_equal(tsr_render(NULL, &good.frame, NULL), TSR_ERROR_NULL_ARGUMENT);
    assert_int_equal(tsr_render(good.renderer, NULL, NULL), TSR_ERROR_NULL_ARGUMENT);
}

TEST(bad_settings_are_named)
{
    tsr_settings *settings = &good.frame.settings;
    EXPECT(TSR_ERROR_BAD_SETTINGS, settings->simd = TSR_SIMD_AVX512 + 1);
    EXPECT(TSR_ERROR_BAD_SETTINGS, settings->strategy = TSR_STRATEGY_REFERENCE + 1);
    EXPECT(TSR_ERROR_BAD_SETTINGS, settings->binning = TSR_BINNING_BOX + 1);
    EXPECT(TSR_ERROR_BAD_SETTINGS, settings->tile_size = 48);
    EXPECT(TSR_ERROR_BAD_SETTINGS, settings->tasks = 2);
    EXPECT(TSR_ERROR_BAD_SETTINGS, settings->bin_bytes = 4097);
}

/* The linker sends the renderer's question here, so that any CPU can play an older one. */
static tsr_simd best_simd = TSR_SIMD_AVX512;
tsr_simd __real_tsr_simd_best(void);

tsr_simd __wrap_tsr_simd_best(void)
{
    return MIN(best_simd, __real_tsr_simd_best());
}

TEST(an_instruction_set_that_the_cpu_lacks_is_refused)
{
    const tsr_simd real = __real_tsr_simd_best();
    assert_int_equal(real >= TSR_SIMD_AVX2, __builtin_cpu_supports("avx2") != 0);
    assert_int_equal(real == TSR_SIMD_AVX512, __builtin_cpu_supports("avx512vl") != 0);
    assert_true(tsr_simd_supported(real) && !tsr_simd_supported(real + 1));

    best_simd = TSR_SIMD_SSE2;
    EXPECT(TSR_ERROR_SIMD_UNSUPPORTED, good.frame.settings.simd = TSR_SIMD_AVX2);
    EXPECT(TSR_OK, good.frame.settings.simd = TSR_SIMD_SSE2);
    best_simd = TSR_SIMD_AVX512;
}

TEST(bad_targets_are_named)
{
    EXPECT(TSR_ERROR_NO_TARGET, pass->color.pixels = pass->depth.values = NULL);
    EXPECT(TSR_ERROR_NO_TARGET, pass->color.pixels = NULL, pass->load_color = true);
    EXPECT(TSR_ERROR_NO_TARGET, pass->depth.values = NULL, pass->load_depth = true);
    EXPECT(TSR_ERROR_BAD_SURFACE, pass->color.width = 0);
    EXPECT(TSR_ERROR_BAD_SURFACE, pass->depth.height = 0);
    EXPECT(TSR_ERROR_BAD_SURFACE, pass->color.pitch = 63);
    EXPECT(TSR_ERROR_BAD_SURFACE, pass->color.format = (tsr_format){1, {5, 3}, {2, 3}, {0, 2}});
    EXPECT(TSR_ERROR_BAD_SURFACE, pass->color.format = (tsr_format){2, {16, 8}, {8, 8}, {0, 8}});
    EXPECT(TSR_ERROR_BAD_SURFACE, pass->color.format.bytes = 4);
    EXPECT(TSR_ERROR_BAD_SURFACE, pass->color.format = (tsr_format){0, {0, 8}, {8, 8}, {16, 8}});
    EXPECT(TSR_ERROR_TARGET_MISMATCH, pass->depth.width = 15);
    EXPECT(TSR_ERROR_TARGET_TOO_LARGE, pass->color.height = pass->depth.height = 17);
    EXPECT(TSR_ERROR_BAD_VIEWPORT, pass->viewport_rect = &(tsr_rect){16, 0, -16, 16});
    EXPECT(TSR_ERROR_BAD_VIEWPORT, pass->viewport_rect = &(tsr_rect){0, 16, 16, -16});
    EXPECT(TSR_ERROR_BAD_SAMPLE_COUNT, pass->samples = 2);
}

static const tsr_shader *no_shader(const tsr_material *material, const tsr_mesh *mesh)
{
    (void)material, (void)mesh;
    return NULL;
}

TEST(bad_draws_are_named)
{
    EXPECT(TSR_ERROR_TOO_MANY_DRAWS, pass->draw_count = 3);
    EXPECT(TSR_ERROR_TOO_MUCH_GEOMETRY, good.item.instances = &(uint32_t){(1 << 24) + 1});
    EXPECT(TSR_ERROR_TOO_MUCH_GEOMETRY, good.mesh.index_count = UINT32_MAX);
    EXPECT(TSR_ERROR_BAD_MESH, good.item.mesh = NULL);
    EXPECT(TSR_ERROR_BAD_MESH, good.mesh.positions.data = NULL);
    EXPECT(TSR_ERROR_BAD_MESH, good.mesh.vertex_count = 0);
    EXPECT(TSR_ERROR_BAD_MESH, good.mesh.vertex_count = UINT32_MAX);
    EXPECT(TSR_ERROR_BAD_MESH, good.mesh.uvs.stride = 6);
    EXPECT(TSR_ERROR_BAD_MESH, good.mesh.colors.data = (uint8_t *)&good.texel + 1);
    EXPECT(TSR_ERROR_BAD_MESH, good.item.primitive = TSR_PRIMITIVE_POINTS + 1);
    EXPECT(TSR_ERROR_BAD_MESH, good.mesh = *packed(&good.mesh), good.mesh.uvs.stride = 8);
    EXPECT(TSR_ERROR_BAD_MESH, good.item.mesh = packed(&good.mesh),
           good.item.primitive = TSR_PRIMITIVE_LINES);
    EXPECT(TSR_ERROR_BAD_MATERIAL, good.material.alpha_mode = TSR_ALPHA_ADD + 1);
    EXPECT(TSR_ERROR_BAD_MATERIAL, pass->shading = no_shader);
    EXPECT(TSR_ERROR_BAD_TEXTURE, good.texture.texels = NULL);
    EXPECT(TSR_ERROR_BAD_TEXTURE, good.texture.level_count = 0);
    EXPECT(TSR_ERROR_BAD_TEXTURE, good.texture.level_count = 99);
    EXPECT(TSR_ERROR_BAD_TEXTURE, good.texture.widths[0] = 0);
    EXPECT(TSR_ERROR_BAD_TEXTURE, good.texture.filter = TSR_FILTER_TRILINEAR + 1);
    EXPECT(TSR_ERROR_BAD_TEXTURE, good.texture.wrap_v = TSR_WRAP_MIRROR + 1);
    const tsr_pbr unmade = {.normal_map.texture = &(tsr_texture){0}};
    EXPECT(TSR_ERROR_BAD_TEXTURE, good.material.pbr = &unmade);
}

static void render_again(void *status, const tsr_event *event)
{
    (void)event;
    *(tsr_status *)status = tsr_render(good.renderer, &good.frame, NULL);
}

TEST(a_renderer_that_is_drawing_is_busy)
{
    tsr_status inner = TSR_OK;
    EXPECT(TSR_OK, good.frame.trace = render_again, good.frame.context = &inner);
    assert_int_equal(inner, TSR_ERROR_RENDERER_BUSY);
}

TEST(bad_limits_and_too_little_memory_are_named)
{
    const tsr_limits limits = {.width = 16, .height = 16};
    const size_t size = tsr_renderer_size(&limits);
    void *memory = allocate(size);
    tsr_renderer *renderer;
    assert_int_equal(tsr_renderer_init(NULL, memory, size, &limits), TSR_ERROR_NULL_ARGUMENT);
    assert_int_equal(tsr_renderer_init(&renderer, NULL, size, &limits), TSR_ERROR_NULL_ARGUMENT);
    assert_int_equal(tsr_renderer_init(&renderer, memory, size, NULL), TSR_ERROR_NULL_ARGUMENT);
    assert_int_equal(tsr_renderer_init(&renderer, memory, size - 1, &limits),
                     TSR_ERROR_MEMORY_TOO_SMALL);

    const tsr_limits bad[] = {
        {.width = 16},
        {.height = 16},
        {.width = TSR_MAX_SIZE + 1, .height = 16},
        {16, 16, .tasks = 4097},
        {16, 16, .draws = UINT32_MAX},
        {16, 16, .bin_bytes = TSR_MAX_BIN_BYTES + 1},
    };
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_int_equal(tsr_renderer_size(&bad[i]), 0);
        assert_int_equal(tsr_renderer_init(&renderer, memory, size, &bad[i]), TSR_ERROR_BAD_LIMITS);
    }
}

TEST(a_large_bin_pool_is_not_cut_down)
{
    const size_t small = tsr_renderer_size(&(tsr_limits){16, 16, .bin_bytes = MIB});
    const size_t sizes[] = {1024 * MIB, TSR_MAX_BIN_BYTES};
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        assert_int_equal(tsr_renderer_size(&(tsr_limits){16, 16, .bin_bytes = sizes[i]}),
                         small + sizes[i] - MIB);
}

static void assert_fault(tsr_status status, uint32_t in_pass, uint32_t in_draw)
{
    tsr_stats stats = {.error_pass = 77, .error_draw = 77};
    assert_int_equal(tsr_render(good.renderer, &good.frame, &stats), status);
    assert_int_equal(stats.error_pass, in_pass);
    assert_int_equal(stats.error_draw, in_draw);
}

TEST(the_first_pass_and_draw_at_fault_are_named)
{
    start_afresh();
    assert_fault(TSR_OK, TSR_NOWHERE, TSR_NOWHERE);
    pass->draws = (tsr_draw[]){good.item, {.mesh = NULL}};
    pass->draw_count = 2;
    assert_fault(TSR_ERROR_BAD_MESH, 1, 1);
    good.texture.texels = NULL;
    assert_fault(TSR_ERROR_BAD_TEXTURE, 1, 0);
    good.passes[0].samples = 3;
    assert_fault(TSR_ERROR_BAD_SAMPLE_COUNT, 0, TSR_NOWHERE);
    good.frame.settings.tile_size = 48;
    assert_fault(TSR_ERROR_BAD_SETTINGS, TSR_NOWHERE, TSR_NOWHERE);
}

TEST(a_shader_compiled_against_other_headers_is_refused)
{
    const tsr_shader *current = tsr_shading_unlit(&(tsr_material){0}, &(tsr_mesh){0});
    tsr_shader other = *current;
    EXPECT(TSR_OK, good.material.shader = &other);
    other.stamp++;
    EXPECT(TSR_ERROR_SHADER_VERSION, good.material.shader = &other);

    /* Version 0.1 had four pointers and no stamp. */
    EXPECT(TSR_ERROR_SHADER_VERSION, good.material.shader = (const tsr_shader *)current->programs);

    tsr_program stale = *current->programs[TSR_SIMD_SSE2 - TSR_SIMD_SCALAR];
    stale.stamp++;
    other = *current;
    other.programs[TSR_SIMD_SSE2 - TSR_SIMD_SCALAR] = &stale;
    EXPECT(TSR_ERROR_SHADER_VERSION, good.material.shader = &other,
           good.frame.settings.simd = TSR_SIMD_SSE2);
}

TEST(textures_and_packed_meshes_name_their_misuses)
{
    uint32_t pixels[4] = {0}, memory[128];
    uint8_t *unaligned = (uint8_t *)memory + 1;
    const tsr_surface image = {pixels, .width = 2, .height = 2};
    tsr_texture t;
    assert_int_equal(tsr_texture_size(0, 1), 0);
    assert_int_equal(tsr_texture_size(1, TSR_MAX_TEXTURE_SIZE + 1), 0);
    assert_int_equal(tsr_texture_init(NULL, memory, 20, &image), TSR_ERROR_NULL_ARGUMENT);
    assert_int_equal(tsr_texture_init(&t, NULL, 20, &image), TSR_ERROR_NULL_ARGUMENT);
    assert_int_equal(tsr_texture_init(&t, memory, 20, NULL), TSR_ERROR_NULL_ARGUMENT);
    assert_int_equal(tsr_texture_init(&t, memory, 19, &image), TSR_ERROR_MEMORY_TOO_SMALL);
    assert_int_equal(tsr_texture_init(&t, memory, 20, &(tsr_surface){0}), TSR_ERROR_BAD_SURFACE);
    assert_int_equal(tsr_texture_init(&t, unaligned, 20, &image), TSR_ERROR_BAD_TEXTURE);
    assert_int_equal(tsr_texture_view(&t, pixels, 2, 2, 3), TSR_ERROR_BAD_TEXTURE);
    assert_int_equal(tsr_texture_view(&t, pixels, 0, 2, 0), TSR_ERROR_BAD_TEXTURE);

    /* In place, the rows would have to move or change. */
    const tsr_surface padded = {memory, 2, 2, .pitch = 12};
    assert_int_equal(tsr_texture_init(&t, memory, 20, &padded), TSR_ERROR_BAD_SURFACE);

    const tsr_mesh *plain = rectangle(0, 0, 1, 1, 0);
    const size_t size = tsr_mesh_pack_size(plain);
    tsr_mesh mesh;
    assert_int_equal(tsr_mesh_pack_size(NULL), 0);
    assert_int_equal(tsr_mesh_pack(NULL, memory, size, plain), TSR_ERROR_NULL_ARGUMENT);
    assert_int_equal(tsr_mesh_pack(&mesh, memory, size - 1, plain), TSR_ERROR_MEMORY_TOO_SMALL);
    assert_int_equal(tsr_mesh_pack(&mesh, unaligned, size, plain), TSR_ERROR_BAD_MESH);
    assert_int_equal(tsr_mesh_pack(&mesh, memory, size, packed(plain)), TSR_ERROR_BAD_MESH);
    assert_int_equal(tsr_mesh_pack(&mesh, memory, size, &(tsr_mesh){0}), TSR_ERROR_BAD_MESH);
}

TEST(every_status_has_a_text_of_its_own)
{
    for (tsr_status a = TSR_OK; a <= TSR_ERROR_SHADER_VERSION; a++) {
        assert_string_not_equal(tsr_status_text(a), tsr_status_text(1000));
        for (tsr_status b = TSR_OK; b < a; b++)
            assert_string_not_equal(tsr_status_text(a), tsr_status_text(b));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GFX_TEST(missing_pointers_are_named),
        GFX_TEST(bad_settings_are_named),
        GFX_TEST(an_instruction_set_that_the_cpu_lacks_is_refused),
        GFX_TEST(bad_targets_are_named),
        GFX_TEST(bad_draws_are_named),
        GFX_TEST(a_renderer_that_is_drawing_is_busy),
        GFX_TEST(bad_limits_and_too_little_memory_are_named),
        GFX_TEST(a_large_bin_pool_is_not_cut_down),
        GFX_TEST(the_first_pass_and_draw_at_fault_are_named),
        GFX_TEST(a_shader_compiled_against_other_headers_is_refused),
        GFX_TEST(textures_and_packed_meshes_name_their_misuses),
        GFX_TEST(every_status_has_a_text_of_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
