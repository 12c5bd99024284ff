/*
 * The serial step between binning and drawing. It receives the filled bins and lists the jobs, with
 * the longest first, so that no CPU starts a long job while the others are finishing. The number of
 * packets in a bin stands for its length.
 */
#include "jobs.h"

enum {
    PRIORITY_OVERFLOWED,
    PRIORITY_HEAVY,
    PRIORITY_MEDIUM,
    PRIORITY_LIGHT,
    PRIORITY_CLEAR,
    PRIORITIES,
};

/* Each job of overflowed tiles walks all the draws. This balances that against sharing them out. */
#define OVERFLOWED_JOB_PIXELS 1024

/* As much as a task can fetch into its cache while it draws a tile. */
#define CLEAR_JOB_PIXELS 256

static uint32_t priority_of(bin_state bin, bool heaviest_first)
{
    if (bin.overflowed)
        return PRIORITY_OVERFLOWED;
    if (!bin.packets)
        return PRIORITY_CLEAR;
    if (!heaviest_first || bin.packets < 12)
        return PRIORITY_LIGHT;
    return bin.packets < 48 ? PRIORITY_MEDIUM : PRIORITY_HEAVY;
}

/* The job that starts at a tile. */
static tile_job job_at(const pass_plan *plan, const bin_pool *pool, int32_t column, int32_t row)
{
    const tile_bin *bins = bin_at(pool, column, row);
    const int32_t remaining = pool->tiles.right - column + 1;
    job_kind kind = JOB_TILE;
    int32_t count = 1;

    if (bins->state.overflowed) {
        /* Tiles in between come along, as a second walk would cost more than their bins save. */
        kind = JOB_OVERFLOWED;
        count = MIN(remaining, OVERFLOWED_JOB_PIXELS >> plan->tile_shift);
        while (!bins[count - 1].state.overflowed)
            count--;
    } else if (!bins->state.packets) {
        kind = JOB_CLEAR;
        const int32_t most = plan->cluster_count ? CLEAR_JOB_PIXELS >> plan->tile_shift : remaining;
        while (count < MIN(remaining, most) && !bins[count].state.packets)
            count++;
    }
    return (tile_job){(uint16_t)kind, (uint16_t)row, (uint16_t)column,
                      (uint16_t)(column + count - 1)};
}

/* Half of a counting sort: advances each job's place, and stores the job there if given `jobs`. */
static void visit_jobs(const pass_plan *plan, const bin_pool *pool, bool heaviest_first,
                       uint32_t places[PRIORITIES], tile_job *jobs)
{
    const box tiles = pool->tiles;
    for (int32_t row = tiles.top; row <= tiles.bottom; row++) {
        for (int32_t column = tiles.left; column <= tiles.right;) {
            tile_job job = job_at(plan, pool, column, row);
            uint32_t place = places[priority_of(state_at(pool, column, row), heaviest_first)]++;
            if (jobs)
                jobs[place] = job;
            column = job.right + 1;
        }
    }
}

uint32_t tsr_list_tile_jobs(job_list *list, const pass_plan *plan, const bin_pool *pool,
                            bool heaviest_first)
{
    uint32_t counts[PRIORITIES] = {0}, places[PRIORITIES];
    visit_jobs(plan, pool, heaviest_first, counts, NULL);
    list->count = 0;
    for (int priority = 0; priority < PRIORITIES; priority++) {
        places[priority] = list->count;
        list->count += counts[priority];
    }
    visit_jobs(plan, pool, heaviest_first, places, list->jobs);
    list->companion_count = MIN(counts[PRIORITY_CLEAR], list->count - counts[PRIORITY_CLEAR]);
    list->count -= list->companion_count;

    uint32_t overflowed = 0;
    for (uint32_t i = 0; counts[PRIORITY_OVERFLOWED] && i < box_area(pool->tiles); i++)
        overflowed += pool->bins[i].state.overflowed;
    return overflowed;
}

void tsr_list_band_jobs(job_list *list, const pass_plan *plan)
{
    const box tiles = plan->tiles;
    list->count = list->companion_count = 0;
    for (int32_t row = tiles.top; row <= tiles.bottom; row++)
        list->jobs[list->count++] =
            (tile_job){JOB_BAND, (uint16_t)row, (uint16_t)tiles.left, (uint16_t)tiles.right};
}
