/* Tessera against itself: each cost is one frame time over another, both taken in turns. */
#include <string.h>

#include "core/memory.h"
#include "core/report.h"
#include "dense_scenes.h"
#include "layered_scenes.h"
#include "measure.h"
#include "scenes.h"
#include "solid_scenes.h"
#include "thin_scenes.h"

#define SQRT_10 3.16227766
#define SHORT_FRAME_REPEATS 20 /* Frames of microseconds need longer turns. */

static void report_cost(const char *name, uint32_t cpus, uint64_t time, uint64_t base_time)
{
    report line;
    report_begin(&line, "cost");
    report_text(&line, "name", name);
    report_integer(&line, "cpus", cpus);
    report_milliseconds(&line, "ms", time);
    report_milliseconds(&line, "base_ms", base_time);
    report_end(&line);
}

static void compare(const char *name, run *way, rival base)
{
    rival pair[] = {run_as_rival(way), base};
    take_turns(pair, 2, way->options.frames);
    report_cost(name, way->options.cpus, pair[0].median, pair[1].median);
}

static void compare_options(const char *name, scene subject, scene_options options,
                            scene_options base)
{
    compare(name, run_create(subject, options), run_as_rival(run_create(subject, base)));
}

static void compare_scenes(const char *name, scene subject, scene base, scene_options options)
{
    compare(name, run_create(subject, options), run_as_rival(run_create(base, options)));
}

static scene_options with_size(scene_options options, double width, double height)
{
    options.size[0] = width < 1 ? 1 : (uint32_t)width;
    options.size[1] = height < 1 ? 1 : (uint32_t)height;
    return options;
}

static scene_options with_one_cpu(scene_options options)
{
    options.cpus = 1;
    return options;
}

static scene_options with_msaa(scene_options options, uint32_t samples)
{
    options.msaa = samples;
    return options;
}

static bool wanted(const char *only, const char *name)
{
    return !*only || strcmp(only, name) == 0;
}

void measure_scene_costs(scene subject, scene_options options, const char *only)
{
    if (wanted(only, "serial")) {
        tsr_stats stats = run_profile(run_create(subject, with_one_cpu(options)));
        report_cost("serial", 1, stats.serial_time, run_frame_time(&stats));
    }
    if (wanted(only, "cpus") && options.cpus > 1)
        compare_options("cpus", subject, options, with_one_cpu(options));
    if (wanted(only, "pixels"))
        compare_options("pixels", subject, options,
                        with_size(options, options.size[0] / SQRT_10, options.size[1] / SQRT_10));
    if (wanted(only, "bin-memory")) {
        scene_options starved = options;
        starved.bin_memory = 64 * KIB;
        compare_options("bin-memory", subject, starved, options);
    }
    if (wanted(only, "msaa"))
        compare_options("msaa", subject, with_msaa(options, 4), with_msaa(options, 1));
}

static void fill_with_memset(void *context, uint32_t first, uint32_t count)
{
    const tsr_surface *surface = context;
    for (uint32_t i = 0; i < count; i++) {
        memset(surface->pixels, (int)(first + i),
               sizeof(uint32_t) * surface->width * surface->height);
        __asm__ volatile("" ::: "memory"); /* Or the compiler would keep only the last. */
    }
}

static void measure_tenfold_costs(scene_options options, const char *only)
{
    if (wanted(only, "triangles"))
        compare_scenes("triangles", scene_knot(2800, 175), scene_knot(875, 56), options);
    if (wanted(only, "draws"))
        compare_scenes("draws", scene_boxes(10000, false), scene_boxes(1000, false), options);
    if (wanted(only, "sprites"))
        compare_scenes("sprites", scene_sprites(800), scene_sprites(80), with_msaa(options, 1));
    if (wanted(only, "sprites-msaa"))
        compare_scenes("sprites-msaa", scene_sprites(800), scene_sprites(80),
                       with_msaa(options, 4));
    if (wanted(only, "lines"))
        compare_scenes("lines", scene_built_in(SCENE_LINES), scene_lines(1000), options);
    if (wanted(only, "scan"))
        compare_scenes("scan", scene_built_in(SCENE_SCAN), scene_scan(560, 175), options);
    if (wanted(only, "one-tile"))
        compare_scenes("one-tile", scene_built_in(SCENE_ONE_TILE), scene_one_tile(700, 21),
                       options);
    if (wanted(only, "full-pool"))
        compare_scenes("full-pool", scene_built_in(SCENE_FULL_POOL), scene_debris(20000), options);
}

void measure_fixed_costs(scene_options options, const char *only)
{
    measure_tenfold_costs(options, only);
    if (wanted(only, "materials"))
        compare_scenes("materials", scene_boxes(10000, false), scene_boxes(10000, true), options);

    options.shadows = false; /* The map would outweigh the short frames that follow. */
    if (options.frames <= UINT32_MAX / SHORT_FRAME_REPEATS)
        options.frames *= SHORT_FRAME_REPEATS;
    if (wanted(only, "clear")) {
        run *clear = run_create((scene){0}, with_one_cpu(with_size(options, 1920, 1080)));
        compare("clear", clear, (rival){.draw = fill_with_memset, .context = &clear->surface});
    }
    scene_options tiny = with_size(options, 128, 72);
    if (wanted(only, "tiny-frame") && options.cpus > 1)
        compare_options("tiny-frame", scene_knot(28, 7), tiny, with_one_cpu(tiny));
}
