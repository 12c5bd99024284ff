/* A renderer's memory: how much, and where each part lies. */
#include "renderer.h"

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
    size_t slots, draws, bins, jobs, packets, end; /* Offsets from the renderer. */
} memory_layout;

static size_t after(size_t offset, size_t size)
{
    return (offset + size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

static memory_layout lay_out(tsr_limits limits)
{
    size_t tiles =
        (size_t)divide_up(limits.width, REGION_SIZE) * divide_up(limits.height, REGION_SIZE);
    memory_layout layout;
    layout.slots = after(0, sizeof(tsr_renderer));
    layout.draws = after(layout.slots, limits.tasks * sizeof(tile_state));
    layout.bins = after(layout.draws, ((size_t)limits.draws + 1) * sizeof(draw_plan));
    layout.jobs = after(layout.bins, tiles * sizeof(tile_bin));
    layout.packets = after(layout.jobs, tiles * sizeof(tile_job));
    layout.end = after(layout.packets, MIN(limits.bin_bytes, MOST_BIN_BYTES));
    return layout;
}

size_t tsr_renderer_size(const tsr_limits *limits)
{
    if (!limits || limits->width - 1 >= TSR_MAX_SIZE || limits->height - 1 >= TSR_MAX_SIZE ||
        limits->tasks > MOST_TASKS || limits->draws > MAX_CLUSTERS)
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
        .work.slots = (tile_state *)(base + layout.slots),
        .work.jobs = (tile_job *)(base + layout.jobs),
        .work.pool.bins = (tile_bin *)(base + layout.bins),
        .work.pool.packets = (bin_packet *)(base + layout.packets),
    };
    return TSR_OK;
}
