#include "run.h"

#include <stdlib.h>

#include "core/fail.h"
#include "core/memory.h"
#include "core/tasks.h"

#define PROFILED_FRAMES 7
#define SHADOW_SIZE 2048
#define LARGEST_TILE 64

static void check(tsr_status status)
{
    if (status != TSR_OK)
        fail("cannot draw the scene: %s", tsr_status_text(status));
}

run *run_create(scene subject, scene_options options)
{
    const uint32_t width = options.size[0], height = options.size[1];
    const uint32_t shadow_size =
        options.shadows && options.shading != SHADING_UNLIT ? SHADOW_SIZE : 0;
    tsr_limits limits = {.width = MAX(width, shadow_size),
                         .height = MAX(height, shadow_size),
                         .tasks = options.cpus,
                         .draws = subject.draw_count,
                         .bin_bytes = options.bin_memory};
    run *way = memory_allocate(sizeof *way);
    *way = (run){
        .scene = subject,
        .options = options,
        .surface = {memory_allocate(sizeof(uint32_t) * width * height), .width = width,
                    .height = height},
        .renderer_size = tsr_renderer_size(&limits),
    };
    if (shadow_size)
        way->shadow_depth = (tsr_depth_surface){
            memory_allocate(sizeof(float) * shadow_size * shadow_size), shadow_size, shadow_size};
    check(tsr_renderer_init(&way->renderer, memory_allocate(way->renderer_size), way->renderer_size,
                            &limits));
    return way;
}

/* Maps the whole of clip space to the tile in the middle of the frame. */
static tsr_mat4 into_one_tile(const tsr_surface *surface)
{
    const uint32_t size[2] = {surface->width, surface->height};
    float scale[2], middle[2];
    for (int i = 0; i < 2; i++) {
        uint32_t start = size[i] / 2 / LARGEST_TILE * LARGEST_TILE;
        uint32_t length = MIN(size[i] - start, LARGEST_TILE);
        scale[i] = (float)length / (float)size[i];
        middle[i] = (float)(2 * start + length) / (float)size[i] - 1;
    }
    return tsr_mat4_multiply(tsr_mat4_translation((tsr_vec3){middle[0], -middle[1], 0}),
                             tsr_mat4_scaling((tsr_vec3){scale[0], scale[1], 1}));
}

static tsr_shading *shading_of(const run *way)
{
    if (way->options.shading == SHADING_UNLIT)
        return tsr_shading_unlit;
    if (way->options.shading == SHADING_PBR)
        return tsr_shading_pbr;
    return way->shadow_depth.values ? tsr_shading_lit_shadowed : tsr_shading_lit;
}

const tsr_pass *run_describe(const run *way, uint32_t number, run_frame *frame)
{
    const scene_options *options = &way->options;
    const scene *shown = &way->scene;
    float aspect = shown->in_one_tile ? 1 : (float)way->surface.width / (float)way->surface.height;
    camera view =
        camera_place(&shown->subject, options, &(camera_moves){0}, options->orbit * number, aspect);
    tsr_mat4 view_projection = camera_view_projection(&view, aspect);
    if (shown->in_one_tile)
        view_projection = tsr_mat4_multiply(into_one_tile(&way->surface), view_projection);

    *frame = (run_frame){.shadow_map.depth = way->shadow_depth, .lighting = tsr_daylight(view.eye)};
    if (options->shading != SHADING_PBR)
        frame->lighting.sun = tsr_lit_sun();
    if (way->shadow_depth.values) {
        tsr_shadow_fit(&frame->shadow_map, frame->lighting.sun, shown->subject.bounds, 0);
        frame->lighting.shadows = &frame->shadow_map;
        frame->passes[frame->pass_count++] =
            tsr_shadow_pass(&frame->shadow_map, shown->draws, shown->draw_count);
    }
    frame->passes[frame->pass_count] = (tsr_pass){
        .color = way->surface,
        .clear_color = BACKGROUND,
        .samples = options->msaa,
        .view_projection = view_projection,
        .draws = shown->draws,
        .draw_count = shown->draw_count,
        .shading = shading_of(way),
        .uniforms = &frame->lighting,
    };
    return &frame->passes[frame->pass_count++];
}

static void render(const run *way, uint32_t number, tsr_stats *stats)
{
    const scene_options *options = &way->options;
    run_frame described;
    run_describe(way, number, &described);
    tsr_frame frame = {
        .passes = described.passes,
        .pass_count = described.pass_count,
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
