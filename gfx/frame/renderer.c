/*
 * A renderer's memory: how much it needs, and where each part lies. The size depends on the limits
 * and never on the scene, which is why the library needs no allocator.
 */
#include "renderer.h"

#include "../reference/reference.h"

#define ALIGNMENT 64
#define MOST_TASKS 4096

static tsr_limits with_defaults(tsr_limits limits)
{
    limits.tasks = MAX(limits.tasks, 1);
    limits.draws = limits.draws ? limits.draws : 1024;
    limits.bin_bytes = limits.bin_bytes ? limits.bin_bytes : (size_t)4 << 20;
    return limits;
}

typedef struct memory_layout {
    size_t slots, stages, draws, bins, jobs, packets, end; /* Offsets from the renderer. */
} memory_layout;

static size_t after(size_t offset, size_t size)
{
    return (offset + size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

/* One task's stages, as offsets from the first. */
typedef struct stage_layout {
    size_t order, raster, shade, merge, end;
} stage_layout;

static stage_layout lay_out_stages(void)
{
    stage_layout layout;
    layout.order = after(0, bin_stage_size());
    layout.raster = after(layout.order, order_stage_size());
    layout.shade = after(layout.raster, raster_stage_size());
    layout.merge = after(layout.shade, shade_stage_size());
    layout.end = after(layout.merge, merge_stage_size());
    return layout;
}

static void place_stages(task_state *slots, uint32_t tasks, uint8_t *memory)
{
    const stage_layout layout = lay_out_stages();
    for (uint32_t i = 0; i < tasks; i++, memory += layout.end) {
        slots[i].bin = (bin_stage *)memory;
        slots[i].order = (order_stage *)(memory + layout.order);
        slots[i].raster = (raster_stage *)(memory + layout.raster);
        slots[i].shade = (shade_stage *)(memory + layout.shade);
        slots[i].merge = (merge_stage *)(memory + layout.merge);
    }
}

static memory_layout lay_out(tsr_limits limits)
{
    size_t tiles =
        (size_t)divide_up(limits.width, REGION_SIZE) * divide_up(limits.height, REGION_SIZE);
    memory_layout layout;
    layout.slots = after(0, sizeof(tsr_renderer));
    layout.stages = after(layout.slots, limits.tasks * sizeof(task_state));
    layout.draws =
        after(layout.stages, MAX(limits.tasks * lay_out_stages().end, tsr_reference_size()));
    layout.bins = after(layout.draws, ((size_t)limits.draws + 1) * sizeof(draw_plan));
    layout.jobs = after(layout.bins, tiles * sizeof(tile_bin));
    layout.packets = after(layout.jobs, tiles * sizeof(tile_job));
    layout.end = after(layout.packets, limits.bin_bytes);
    return layout;
}

size_t tsr_renderer_size(const tsr_limits *limits)
{
    if (!limits || limits->width - 1 >= TSR_MAX_SIZE || limits->height - 1 >= TSR_MAX_SIZE ||
        limits->tasks > MOST_TASKS || limits->draws > MAX_CLUSTERS ||
        limits->bin_bytes > TSR_MAX_BIN_BYTES)
        return 0;
    return lay_out(with_defaults(*limits)).end + ALIGNMENT - 1;
}

tsr_status tsr_renderer_init(tsr_renderer **renderer, void *memory, size_t size,
                             const tsr_limits *limits)
{
    if (!renderer || !memory || !limits)
        return TSR_ERROR_NULL_ARGUMENT;
    size_t needed = tsr_renderer_size(limits);
    if (!needed)
        return TSR_ERROR_BAD_LIMITS;
    if (size < needed)
        return TSR_ERROR_MEMORY_TOO_SMALL;

    uint8_t *base = (uint8_t *)memory + -(uintptr_t)memory % ALIGNMENT;
    memory_layout layout = lay_out(with_defaults(*limits));
    *renderer = (tsr_renderer *)base;
    **renderer = (tsr_renderer){
        .limits = with_defaults(*limits),
        .best_simd = tsr_simd_best(),
        .plan.draws = (draw_plan *)(base + layout.draws),
        .work.slots = (task_state *)(base + layout.slots),
        .work.jobs.jobs = (tile_job *)(base + layout.jobs),
        .work.pool.bins = (tile_bin *)(base + layout.bins),
        .work.pool.packets = (bin_packet *)(base + layout.packets),
        .reference_memory = base + layout.stages,
    };
    place_stages((*renderer)->work.slots, (*renderer)->limits.tasks, base + layout.stages);
    return TSR_OK;
}
