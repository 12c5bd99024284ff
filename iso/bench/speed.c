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

#define MAX_SIMDS 4
#define MAX_PEERS 2 /* llvmpipe, with and without a depth pass. */

typedef struct comparison {
    uint64_t drawn;     /* Pixels that are not background in one picture or both. */
    uint64_t differing; /* Those in which a channel is more than CHECK_LEVELS apart. */
    uint64_t covered;   /* Pixels that are not background when llvmpipe draws as it is timed. */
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

static uint64_t count_covered(const uint32_t *pixels)
{
    uint64_t count = 0;
    for (size_t i = 0; i < (size_t)CHECK_WIDTH * CHECK_HEIGHT; i++)
        count += (pixels[i] ^ BACKGROUND) << 8 != 0;
    return count;
}

static bool has_lines(const scene *subject)
{
    for (uint32_t i = 0; i < subject->draw_count; i++)
        if (subject->draws[i].primitive == TSR_PRIMITIVE_LINES)
            return true;
    return false;
}

/* The worse of the first frame and the last. */
static comparison check_pictures(const run *timed, peer_method method)
{
    scene_options options = timed->options;
    options.size[0] = CHECK_WIDTH;
    options.size[1] = CHECK_HEIGHT;
    run *way = run_create(timed->scene, options);
    uint32_t *theirs = memory_allocate(sizeof(uint32_t) * CHECK_WIDTH * CHECK_HEIGHT);

    const bool lines = has_lines(&way->scene);
    comparison ends[2];
    for (uint32_t i = 0; i < 2; i++) {
        uint32_t frame = i * (options.frames - 1);
        run_draw(way, frame);
        run_frame described;
        const tsr_pass *pass = run_describe(way, frame, &described);
        llvmpipe_draw(pass, lines ? PEER_RECTANGLES : method);
        llvmpipe_read(theirs);
        ends[i] = compare(way->surface.pixels, theirs);
        if (lines) {
            llvmpipe_draw(pass, method);
            llvmpipe_read(theirs);
        }
        ends[i].covered = count_covered(theirs);
    }
    return ends[ends[1].differing * ends[0].drawn > ends[0].differing * ends[1].drawn];
}

/* One way for llvmpipe to draw the scene, and how its picture compares with each of Tessera's. */
typedef struct peer {
    const run *way;
    peer_method method;
    comparison checks[MAX_SIMDS];
} peer;

static void draw_with_llvmpipe(void *context, uint32_t first, uint32_t count)
{
    const peer *timed = context;
    run_frame described;
    for (uint32_t i = 0; i < count; i++)
        llvmpipe_draw(run_describe(timed->way, first + i, &described), timed->method);
    llvmpipe_finish();
}

/* The picture's own. The renderer's count includes the shadow pass. */
static uint64_t count_triangles(const scene *subject)
{
    uint64_t count = 0;
    for (uint32_t i = 0; i < subject->draw_count; i++) {
        const tsr_draw *draw = &subject->draws[i];
        uint64_t each = draw->primitive == TSR_PRIMITIVE_LINES ? draw->mesh->vertex_count
                                                               : draw->mesh->index_count / 3;
        count += each * (draw->instances ? *draw->instances : 1);
    }
    return count;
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
    report_integer(line, "triangles", count_triangles(&way->scene));
    report_text(line, "hash", hash);
    report_integer(line, "renderer_bytes", way->renderer_size);
    report_integer(line, "bin_bytes", stats.bin_bytes);
    report_integer(line, "bin_overflows", stats.bin_overflows);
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

static void report_llvmpipe(report *line, const rival *timed, uint32_t simd_index)
{
    const peer *way = timed->context;
    const comparison *check = &way->checks[simd_index];
    report_text(line, "llvmpipe_method", way->method == PEER_DIRECT ? "direct" : "depth-first");
    report_milliseconds(line, "llvmpipe_ms", timed->median);
    report_milliseconds(line, "llvmpipe_ms_best", timed->best);
    report_integer(line, "llvmpipe_pixels", check->covered);
    report_integer(line, "pixels_drawn", check->drawn);
    report_integer(line, "pixels_differing", check->differing);
}

void measure_speed(scene subject, scene_options options, bool sweep, bool with_llvmpipe)
{
    rival rivals[MAX_SIMDS + MAX_PEERS];
    uint32_t count = 0;
    if (!sweep)
        rivals[count++] = run_as_rival(run_create(subject, options));
    for (options.simd = TSR_SIMD_AVX512; sweep && options.simd != TSR_SIMD_AUTO; options.simd--)
        if (tsr_simd_supported(options.simd))
            rivals[count++] = run_as_rival(run_create(subject, options));

    const char *peer_name = NULL;
    peer peers[MAX_PEERS] = {{.way = rivals[0].context, .method = PEER_DIRECT},
                             {.way = rivals[0].context, .method = PEER_DEPTH_FIRST}};
    uint32_t peer_count = 0;
    if (with_llvmpipe) {
        run_frame described;
        const tsr_pass *pass = run_describe(peers[0].way, 0, &described);
        peer_name = llvmpipe_open(pass, options.cpus);
        peer_count = llvmpipe_is_costly(pass) ? 2 : 1;
        llvmpipe_resize(CHECK_WIDTH, CHECK_HEIGHT);
        for (uint32_t k = 0; k < peer_count; k++) {
            for (uint32_t i = 0; i < count; i++)
                peers[k].checks[i] = check_pictures(rivals[i].context, peers[k].method);
            rivals[count + k] = (rival){.draw = draw_with_llvmpipe, .context = &peers[k]};
        }
        llvmpipe_resize(options.size[0], options.size[1]);
    }
    take_turns(rivals, count + peer_count, options.frames);

    const rival *fastest = &rivals[count];
    if (peer_count == 2 && fastest[1].median < fastest[0].median)
        fastest++;
    for (uint32_t i = 0; i < count; i++) {
        report line;
        report_begin(&line, "speed");
        report_tessera(&line, &rivals[i]);
        if (with_llvmpipe) {
            report_text(&line, "llvmpipe", peer_name);
            report_llvmpipe(&line, fastest, i);
        }
        report_end(&line);
    }
}
