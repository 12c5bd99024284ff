/* Binning, and what happens when the pool or a tile's own lists are full. */
#include "figures.h"

#define REFERENCE ((tsr_settings){.strategy = TSR_STRATEGY_REFERENCE})

static picture drawn_with(uint32_t size, const tsr_draw *draws, uint32_t count,
                          tsr_settings settings)
{
    picture p = make_picture(size, size);
    draw(&p, pixel_pass(size, size, draws, count), settings);
    return p;
}

TEST(a_sliver_enters_only_the_tiles_that_it_touches)
{
    /* It runs 7 to 9 pixels below the diagonal: through two tiles in each row but the first. */
    const tsr_draw item =
        painted(triangle((tsr_vec3){0, 7, 0}, (tsr_vec3){0, 9, 0}, (tsr_vec3){504, 512, 0}), RED);
    for (uint32_t size = 16; size <= 64; size *= 2) {
        const uint32_t across = 512 / size;
        picture exact = drawn_with(512, &item, 1, (tsr_settings){.tile_size = size});
        picture box = drawn_with(512, &item, 1,
                                 (tsr_settings){.tile_size = size, .binning = TSR_BINNING_BOX});
        assert_int_equal(exact.stats.bin_entries, 2 * across - 1);
        assert_int_equal(box.stats.bin_entries, across * across);
        assert_true(exact.stats.bin_bytes < box.stats.bin_bytes);
        assert_same_picture(&exact, &box);
    }
}

TEST(off_screen_and_negative_boxes_use_no_bins)
{
    const float corners[][2] = {{-90, 10}, {10, -90},  {-90, -90}, {128, 10},
                                {10, 128}, {-80, -80}, {-1e6f, 0}, {5000, 5000}};
    tsr_draw draws[COUNT_OF(corners)];
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        const float x = corners[i][0], y = corners[i][1];
        draws[i] = painted(rectangle(x, y, x + 80, y + 80, 0.5f), RED);
    }
    for (tsr_binning binning = 0; binning <= TSR_BINNING_BOX; binning++) {
        picture p = drawn_with(128, draws, COUNT_OF(draws), (tsr_settings){.binning = binning});
        assert_int_equal(p.stats.bin_entries, 0);
        assert_int_equal(p.stats.bin_bytes, 0);
        assert_int_equal(p.stats.triangles_culled, 2 * COUNT_OF(draws));
        assert_int_equal(count_color(&p, BLACK), 128 * 128);
    }

    const tsr_draw partly = painted(rectangle(-5000, -5000, 10, 10, 0.5f), RED);
    picture p = draw_figures(128, &partly, 1);
    assert_rectangle(&p, (tsr_rect){0, 0, 10, 10}, RED, BLACK);
    assert_int_equal(p.stats.bin_entries, 2);
}

TEST(a_saturated_pool_is_counted_and_changes_no_pixel)
{
    seed_random(4);
    uint64_t count;
    const tsr_draw draws[] = {
        painted(scattered_triangles(4000, 256, 256, 8), WHITE),
        {scattered_triangles(60, 256, 256, 30), paint(0x80ffffff, TSR_ALPHA_BLEND),
         .visible_samples = &count},
    };
    const picture expected = drawn_with(256, draws, 2, REFERENCE);
    const uint64_t expected_count = count;
    const picture roomy = drawn_with(256, draws, 2, (tsr_settings){.tile_size = 16});
    assert_int_equal(roomy.stats.bin_overflows, 0);

    const size_t needed = roomy.stats.bin_bytes;
    const size_t pools[] = {1, 1000, 64 << 10, needed - 1, needed};
    for (size_t i = 0; i < 2 * COUNT_OF(pools); i++) {
        const size_t bytes = pools[i / 2];
        const tsr_settings settings = {.tile_size = 16, .tasks = i % 2 ? 4 : 1, .bin_bytes = bytes};
        const picture p = drawn_with(256, draws, 2, settings);
        assert_same_picture(&p, &expected);
        assert_int_equal(count, expected_count);
        assert_int_equal(p.stats.bin_entries, roomy.stats.bin_entries);
        assert_true(p.stats.bin_bytes <= bytes);
        if (bytes < needed)
            assert_true(p.stats.bin_overflows > 0);
        else if (settings.tasks == 1)
            assert_int_equal(p.stats.bin_overflows, 0);
    }
}

TEST(triangles_across_hundreds_of_columns_reach_each_of_their_tiles)
{
    const uint32_t width = 4096, height = 64;
    seed_random(6);
    const tsr_draw item = painted(scattered_triangles(40, width, height, 1500), WHITE);
    tsr_renderer *renderer = make_renderer((tsr_limits){.width = width, .height = height});
    const tsr_settings ways[] = {REFERENCE, {.tile_size = 16}};
    picture p[2];
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        p[i] = make_picture(width, height);
        const tsr_pass pass = aimed_at(&p[i], pixel_pass(width, height, &item, 1));
        assert_int_equal(tsr_render(renderer, &(tsr_frame){&pass, 1, .settings = ways[i]}, NULL),
                         TSR_OK);
    }
    assert_same_picture(&p[1], &p[0]);
    assert_true(count_color(&p[0], BLACK) < width * height / 2);
}

static void note_band(void *bands, const tsr_event *event)
{
    *(uint32_t *)bands += event->overflowed;
}

TEST(a_large_pool_that_fills_is_used_again_for_one_area_after_another)
{
    seed_random(5);
    const tsr_draw item = painted(scattered_triangles(6000, 512, 128, 60), WHITE);
    const tsr_pass pass = pixel_pass(512, 128, &item, 1);
    picture roomy = make_picture(512, 128);
    draw(&roomy, pass, (tsr_settings){.tile_size = 16});
    assert_int_equal(roomy.stats.bin_overflows, 0);

    /* The first holds less than a row of tiles. */
    const size_t pools[] = {76 << 10, 400 << 10};
    for (uint32_t i = 0; i < COUNT_OF(pools); i++) {
        picture p = make_picture(512, 128);
        uint32_t bands = 0;
        const tsr_pass aimed = aimed_at(&p, pass);
        const tsr_frame frame = {&aimed,
                                 1,
                                 {.tile_size = 16, .tasks = 1, .bin_bytes = pools[i]},
                                 &bands,
                                 .trace = note_band};
        assert_int_equal(tsr_render(shared_renderer(), &frame, &p.stats), TSR_OK);
        assert_same_picture(&p, &roomy);
        assert_true(p.stats.bin_overflows > 0 && bands == 0);
        assert_int_equal(p.stats.triangles_culled, roomy.stats.triangles_culled);

        p = make_picture(512, 128);
        draw(&p, pass, (tsr_settings){.tile_size = 16, .tasks = 3, .bin_bytes = pools[i]});
        assert_same_picture(&p, &roomy);
    }
    assert_true(roomy.stats.bin_bytes > 8 * pools[0]);
}

/* A triangle round each pixel of a 32x32 square, in a colour that names the pixel. */
static tsr_mesh *specks(uint32_t alpha)
{
    tsr_vec3 corners[3 * 1024];
    uint32_t *colors = ALLOCATE(uint32_t, COUNT_OF(corners));
    for (uint32_t i = 0; i < COUNT_OF(corners); i++) {
        const uint32_t x = i / 3 % 32, y = i / 3 / 32;
        corners[i] = (tsr_vec3){x + (i % 3 == 1) * 1.25f, y + (i % 3 == 2) * 1.25f, 0};
        colors[i] = alpha << 24 | x << 16 | y << 8;
    }
    tsr_mesh *mesh = mesh_of(corners, COUNT_OF(corners));
    mesh->colors.data = colors;
    return mesh;
}

TEST(a_million_triangles_in_one_tile_are_all_drawn)
{
    enum {
        LAYERS = 1000
    };
    /* Each layer is nearer than the last, and only the last is the right way round. */
    tsr_mat4 *transforms = ALLOCATE(tsr_mat4, LAYERS);
    for (uint32_t i = 0; i < LAYERS; i++) {
        transforms[i] = tsr_mat4_translation((tsr_vec3){0, 0, 0.99f - (float)i / 1024});
        if (i < LAYERS - 1) {
            transforms[i].m[0] = -1;
            transforms[i].m[12] = 32;
        }
    }
    tsr_draw item = painted(packed(specks(0xff)), WHITE);
    item.transforms = transforms;
    item.instances = &(uint32_t){LAYERS};

    const tsr_settings ways[] = {{.bin_bytes = 64 << 10}, {.strategy = TSR_STRATEGY_BANDS}, {0}};
    for (size_t way = 0; way < COUNT_OF(ways); way++) {
        const picture p = drawn_with(32, &item, 1, ways[way]);
        assert_int_equal(p.stats.triangles, 1024 * LAYERS);
        assert_int_equal(p.stats.triangles_culled, 0);
        assert_int_equal(p.stats.bin_overflows, way == 0);
        assert_int_equal(p.stats.fragments_shaded, 1024);
        for (uint32_t i = 0; i < 1024; i++)
            assert_int_equal(p.colors[i], BLACK | i % 32 << 16 | i / 32 << 8);
    }
}

/* Nothing can be rejected early, as some of the tile stays open. */
static void check_crowded_tile(tsr_simd simd, tsr_alpha_mode mode, uint32_t samples,
                               uint32_t layers)
{
    seed_random(5);
    tsr_mat4 *transforms = ALLOCATE(tsr_mat4, layers);
    for (uint32_t i = 0; i < layers; i++) {
        tsr_vec3 offset = tsr_vec3_add(random_vec3(14), (tsr_vec3){16, 16, 0});
        offset.z = (float)random_below(8) / 8;
        transforms[i] = tsr_mat4_translation(offset);
    }
    uint64_t count;
    const tsr_draw item = {specks(0x40), paint(WHITE, mode), transforms, &layers,
                           .visible_samples = &count};
    tsr_pass pass = pixel_pass(64, 64, &item, 1);
    pass.samples = samples;
    picture expected = make_picture(64, 64);
    draw(&expected, pass, REFERENCE);
    const uint64_t expected_count = count;

    for (size_t pool = 0; pool <= 4096; pool += 4096) {
        picture p = make_picture(64, 64);
        draw(&p, pass, (tsr_settings){simd, .bin_bytes = pool});
        assert_same_picture(&p, &expected);
        assert_int_equal(count, expected_count);
        assert_true(p.stats.tile_compactions > 0);
    }
}

static void a_crowded_tile_forgets_hidden_triangles_and_keeps_the_rest(void **state)
{
    const tsr_simd simd = simd_of_case(state);
    check_crowded_tile(simd, TSR_ALPHA_OPAQUE, 1, 70);
    check_crowded_tile(simd, TSR_ALPHA_MASK, 4, 70);
    check_crowded_tile(simd, TSR_ALPHA_BLEND, 1, 40);
}

TEST(ten_thousand_draws_with_their_own_materials_keep_their_colours)
{
    enum {
        SIDE = 100
    };
    tsr_draw *draws = ALLOCATE(tsr_draw, SIDE * SIDE);
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        const uint32_t x = i % SIDE, y = i / SIDE;
        draws[i] = painted(rectangle(x, y, x + 1, y + 1, 0.5f), BLACK | i);
    }
    picture p = draw_figures(SIDE, draws, SIDE * SIDE);
    for (uint32_t i = 0; i < SIDE * SIDE; i++)
        assert_int_equal(p.colors[i], BLACK | i);
}

typedef struct trace_log {
    uint64_t ticks;
    uint32_t tiles, overflowed, triangles;
    uint8_t owners[128][256];
} trace_log;

static uint64_t tick(void *context)
{
    return ++((trace_log *)context)->ticks;
}

static void note(void *context, const tsr_event *event)
{
    trace_log *log = context;
    assert_true(event->start < event->end);
    log->tiles += event->stage == TSR_STAGE_TILE;
    log->overflowed += event->overflowed;
    log->triangles += event->triangles;
    for (int32_t y = 0; y < event->area.height; y++) {
        for (int32_t x = 0; x < event->area.width; x++)
            log->owners[event->area.y + y][event->area.x + x]++;
    }
}

TEST(statistics_and_the_trace_account_for_the_whole_frame)
{
    const tsr_draw draws[] = {
        painted(rectangle(8, 8, 40, 40, 0.5f), RED),
        {.mesh = triangle((tsr_vec3){0, 0, 0}, (tsr_vec3){9, 0, 0}, (tsr_vec3){0, 9, 0})},
        painted(triangle((tsr_vec3){70, 0, -1}, (tsr_vec3){70, 60, 0.5f}, (tsr_vec3){99, 60, 0.5f}),
                GREEN),
        {rectangle(8, 8, 16, 16, 0.25f), .material = paint(0x80ffffff, TSR_ALPHA_BLEND)},
    };
    for (uint32_t overflow = 0; overflow < 2; overflow++) {
        picture p = make_picture(256, 128);
        const tsr_pass pass = aimed_at(&p, pixel_pass(256, 128, draws, COUNT_OF(draws)));
        trace_log log = {0};
        const tsr_frame frame = {
            &pass, 1, {.bin_bytes = overflow}, .context = &log, .clock = tick, .trace = note};
        tsr_stats s;
        assert_int_equal(tsr_render(shared_renderer(), &frame, &s), TSR_OK);

        const uint32_t covered = 256 * 128 - count_color(&p, BLACK);
        assert_int_equal(s.simd, tsr_simd_best());
        assert_int_equal(s.triangles, 6);
        assert_int_equal(s.triangles_culled, 1);
        assert_int_equal(s.triangles_clipped, 1);
        assert_int_equal(s.bin_entries, 5);
        assert_int_equal(s.bin_overflows, 2 * overflow);
        assert_int_equal(s.fragments_shaded, covered + 64);
        assert_int_equal(s.target_bytes, 8 * 256 * 128);
        assert_near(s.immediate_bytes, s.target_bytes + 12 * s.fragments_shaded, 12 * 20);
        assert_true(s.geometry_time && s.visibility_time && s.shading_time && s.blend_time);
        assert_int_equal(s.geometry_time + s.tile_time + s.serial_time, log.ticks - 1);
        assert_in_range(s.visibility_time + s.shading_time + s.blend_time + s.store_time, 1,
                        s.tile_time);

        assert_int_equal(log.tiles, 2);
        assert_int_equal(log.overflowed, s.bin_overflows);
        assert_int_equal(log.triangles, s.bin_entries);
        for (uint32_t i = 0; i < 256 * 128; i++)
            assert_int_equal(log.owners[i / 256][i % 256], 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GFX_TEST(a_sliver_enters_only_the_tiles_that_it_touches),
        GFX_TEST(off_screen_and_negative_boxes_use_no_bins),
        GFX_TEST(a_saturated_pool_is_counted_and_changes_no_pixel),
        GFX_TEST(triangles_across_hundreds_of_columns_reach_each_of_their_tiles),
        GFX_TEST(a_large_pool_that_fills_is_used_again_for_one_area_after_another),
        GFX_TEST(a_million_triangles_in_one_tile_are_all_drawn),
        SIMD_CASES(a_crowded_tile_forgets_hidden_triangles_and_keeps_the_rest),
        GFX_TEST(ten_thousand_draws_with_their_own_materials_keep_their_colours),
        GFX_TEST(statistics_and_the_trace_account_for_the_whole_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
