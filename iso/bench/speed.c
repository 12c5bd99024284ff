/* Tessera and llvmpipe draw the same frames in turns, and their pictures are compared. */
#include <stdio.h>
#include <stdlib.h>

#include "core/memory.h"
#include "core/report.h"
#include "llvmpipe.h"
#include "measure.h"

/* The picture rule is stated for this size, whatever size is timed. */
#define CHECK_WIDTH 1280
#define CHECK_HEIGHT 720
#define CHECK_LEVELS 8

#define MAX_RIVALS 5 /* Four instruction sets and llvmpipe. */

typedef struct comparison {
    uint64_t drawn;     /* Pixels that are not background in one picture or both. */
    uint64_t differing; /* Those in which a channel is more than CHECK_LEVELS apart. */
} comparison;

static comparison compare(const uint32_t *ours, const uint32_t *theirs)
{
    comparison result = {0};
    for (size_t i = 0; i < (size_t)CHECK_WIDTH * CHECK_HEIGHT; i++) {
        bool differs = false;
        for (int shift = 0; shift < 24; shift += 8)
            differs |=
                abs((int)(ours[i] >> shift & 255) - (int)(theirs[i] >> shift & 255)) > CHECK_LEVELS;
        result.differing += differs;
        result.drawn += ((ours[i] ^ BACKGROUND) | (theirs[i] ^ BACKGROUND)) << 8 != 0;
    }
    return result;
}

/* The worse of the first frame and the last. */
static comparison check_pictures(const run *timed)
{
    scene_options options = timed->options;
    options.size[0] = CHECK_WIDTH;
    options.size[1] = CHECK_HEIGHT;
    run *way = run_create(timed->scene, options);
    uint32_t *theirs = memory_allocate(sizeof(uint32_t) * CHECK_WIDTH * CHECK_HEIGHT);

    comparison ends[2];
    for (uint32_t i = 0; i < 2; i++) {
        uint32_t frame = i * (options.frames - 1);
        run_draw(way, frame);
        llvmpipe_draw(run_pass(way, frame).view_projection);
        llvmpipe_read(theirs);
        ends[i] = compare(way->surface.pixels, theirs);
    }
    return ends[ends[1].differing * ends[0].drawn > ends[0].differing * ends[1].drawn];
}

static void draw_with_llvmpipe(void *context, uint32_t first, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        llvmpipe_draw(run_pass(context, first + i).view_projection);
    llvmpipe_finish();
}

static void report_tessera(report *line, const rival *timed)
{
    const run *way = timed->context;
    char hash[9];
    snprintf(hash, sizeof hash, "%08x", tsr_surface_hash(&way->surface));
    tsr_stats stats = run_profile(way);

    report_text(line, "cpu_name", platform_describe()->cpu_name);
    report_integer(line, "width", way->surface.width);
    report_integer(line, "height", way->surface.height);
    report_integer(line, "cpus", way->options.cpus);
    report_text(line, "simd", options_simd_name(stats.simd));
    report_integer(line, "frames", way->options.frames);
    report_integer(line, "triangles", stats.triangles);
    report_text(line, "hash", hash);
    report_integer(line, "renderer_bytes", way->renderer_size);
    report_integer(line, "bin_bytes", stats.bin_bytes);
    report_milliseconds(line, "ms", timed->median);
    report_milliseconds(line, "ms_best", timed->best);
    report_milliseconds(line, "ms_serial", stats.serial_time);
    report_milliseconds(line, "ms_geometry", stats.geometry_time);
    report_milliseconds(line, "ms_tiles", stats.tile_time);
    report_milliseconds(line, "ms_visibility", stats.visibility_time);
    report_milliseconds(line, "ms_shading", stats.shading_time);
    report_milliseconds(line, "ms_blend", stats.blend_time);
    report_milliseconds(line, "ms_store", stats.store_time);
}

void measure_speed(scene subject, scene_options options, bool sweep, bool with_llvmpipe)
{
    rival rivals[MAX_RIVALS];
    uint32_t count = 0;
    if (!sweep)
        rivals[count++] = run_as_rival(run_create(subject, options));
    for (options.simd = TSR_SIMD_AVX512; sweep && options.simd != TSR_SIMD_AUTO; options.simd--)
        if (tsr_simd_supported(options.simd))
            rivals[count++] = run_as_rival(run_create(subject, options));

    const char *peer_name = NULL;
    comparison checks[MAX_RIVALS];
    if (with_llvmpipe) {
        tsr_pass pass = run_pass(rivals[0].context, 0);
        peer_name = llvmpipe_open(&pass, options.cpus);
        llvmpipe_resize(CHECK_WIDTH, CHECK_HEIGHT);
        for (uint32_t i = 0; i < count; i++)
            checks[i] = check_pictures(rivals[i].context);
        llvmpipe_resize(options.size[0], options.size[1]);
        rivals[count] = (rival){.draw = draw_with_llvmpipe, .context = rivals[0].context};
    }
    take_turns(rivals, count + with_llvmpipe, options.frames);

    for (uint32_t i = 0; i < count; i++) {
        report line;
        report_begin(&line, "speed");
        report_tessera(&line, &rivals[i]);
        if (with_llvmpipe) {
            report_text(&line, "llvmpipe", peer_name);
            report_milliseconds(&line, "llvmpipe_ms", rivals[count].median);
            report_milliseconds(&line, "llvmpipe_ms_best", rivals[count].best);
            report_integer(&line, "pixels_drawn", checks[i].drawn);
            report_integer(&line, "pixels_differing", checks[i].differing);
        }
        report_end(&line);
    }
}
