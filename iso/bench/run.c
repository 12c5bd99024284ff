#include "run.h"

#include <stdlib.h>

#include "core/fail.h"
#include "core/memory.h"
#include "core/tasks.h"

#define PROFILED_FRAMES 7

static void check(tsr_status status)
{
    if (status != TSR_OK)
        fail("cannot draw the scene: %s", tsr_status_text(status));
}

run *run_create(scene subject, scene_options options)
{
    tsr_limits limits = {.width = options.size[0],
                         .height = options.size[1],
                         .tasks = options.cpus,
                         .draws = subject.draw_count,
                         .bin_bytes = options.bin_memory};
    run *way = memory_allocate(sizeof *way);
    *way = (run){
        .scene = subject,
        .options = options,
        .surface = {memory_allocate(sizeof(uint32_t) * limits.width * limits.height),
                    .width = limits.width, .height = limits.height},
        .renderer_size = tsr_renderer_size(&limits),
    };
    check(tsr_renderer_init(&way->renderer, memory_allocate(way->renderer_size), way->renderer_size,
                            &limits));
    return way;
}

tsr_pass run_pass(const run *way, uint32_t frame)
{
    const scene_options *options = &way->options;
    float aspect = (float)way->surface.width / (float)way->surface.height;
    camera view = camera_place(&way->scene.subject, options, &(camera_moves){0},
                               options->orbit * frame, aspect);
    return (tsr_pass){
        .color = way->surface,
        .clear_color = BACKGROUND,
        .samples = options->msaa,
        .view_projection = camera_view_projection(&view, aspect),
        .draws = way->scene.draws,
        .draw_count = way->scene.draw_count,
        .shading = options->shading == SHADING_UNLIT ? tsr_shading_unlit : tsr_shading_lit,
    };
}

static void render(const run *way, uint32_t number, tsr_stats *stats)
{
    const scene_options *options = &way->options;
    tsr_pass pass = run_pass(way, number);
    tsr_frame frame = {
        .passes = &pass,
        .pass_count = 1,
        .settings = {options->simd, options->strategy, options->binning,
                     .tile_size = options->tile},
        .run_tasks = tasks_run,
        .clock = stats ? tasks_clock : NULL,
    };
    if (jobs_cpu_limit() != options->cpus)
        jobs_set_cpu_limit(options->cpus);
    check(tsr_render(way->renderer, &frame, stats));
}

void run_draw(const run *way, uint32_t frame)
{
    render(way, frame, NULL);
}

static void draw_frames(void *context, uint32_t first, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        run_draw(context, first + i);
}

rival run_as_rival(run *way)
{
    return (rival){.draw = draw_frames, .context = way};
}

static int by_frame_time(const void *a, const void *b)
{
    uint64_t first = run_frame_time(a), second = run_frame_time(b);
    return (first > second) - (first < second);
}

tsr_stats run_profile(const run *way)
{
    tsr_stats stats[PROFILED_FRAMES];
    uint32_t frames = way->options.frames;
    uint32_t count = frames < PROFILED_FRAMES ? frames : PROFILED_FRAMES;
    for (uint32_t i = 0; i < count; i++)
        render(way, (uint32_t)((uint64_t)frames * i / count), &stats[i]);
    qsort(stats, count, sizeof *stats, by_frame_time);
    return stats[count / 2];
}
