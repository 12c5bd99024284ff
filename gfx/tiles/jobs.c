/* The serial step between the stages: turns bins into jobs. */
#include "tasks.h"

/* Longest first, so that no CPU starts a long job while the others are finishing. */
enum {
    RANK_OVERFLOWED,
    RANK_HEAVY,
    RANK_MEDIUM,
    RANK_LIGHT,
    RANK_CLEAR,
    RANKS,
};

/* Each job of overflowed tiles walks all the draws. This balances that against sharing them out. */
#define OVERFLOWED_JOB_PIXELS 1024

/* As much as a task can fetch into its cache while it draws a tile. */
#define CLEAR_JOB_PIXELS 256

static uint32_t rank_of(uint32_t load, bool heaviest_first)
{
    if (load & BIN_OVERFLOWED)
        return RANK_OVERFLOWED;
    if (load == 0)
        return RANK_CLEAR;
    return !heaviest_first || load < 128 ? RANK_LIGHT : load < 1024 ? RANK_MEDIUM : RANK_HEAVY;
}

/* The job that starts at a tile. */
static tile_job job_at(const pass_work *work, int32_t column, int32_t row)
{
    const pass_plan *plan = work->plan;
    const tile_bin *bins = bin_at(&work->pool, column, row);
    const int32_t remaining = plan->tiles.right - column + 1;
    job_kind kind = JOB_TILE;
    int32_t count = 1;

    if (load_of(bins) & BIN_OVERFLOWED) {
        /* Tiles in between come along, as a second walk would cost more than their bins save. */
        kind = JOB_OVERFLOWED;
        count = MIN(remaining, OVERFLOWED_JOB_PIXELS >> plan->tile_shift);
        while (!(load_of(&bins[count - 1]) & BIN_OVERFLOWED))
            count--;
    } else if (load_of(bins) == 0) {
        kind = JOB_CLEAR;
        const int32_t most = plan->cluster_count ? CLEAR_JOB_PIXELS >> plan->tile_shift : remaining;
        while (count < MIN(remaining, most) && load_of(&bins[count]) == 0)
            count++;
    }
    return (tile_job){(uint16_t)kind, (uint16_t)row, (uint16_t)column,
                      (uint16_t)(column + count - 1)};
}

/* Counts each rank's jobs in `places`. Given `jobs`, it also stores each at its rank's place. */
static void visit_jobs(const pass_work *work, bool heaviest_first, uint32_t places[RANKS],
                       tile_job *jobs)
{
    const box tiles = work->plan->tiles;
    for (int32_t row = tiles.top; row <= tiles.bottom; row++) {
        for (int32_t column = tiles.left; column <= tiles.right;) {
            tile_job job = job_at(work, column, row);
            uint32_t place =
                places[rank_of(load_of(bin_at(&work->pool, column, row)), heaviest_first)]++;
            if (jobs)
                jobs[place] = job;
            column = job.right + 1;
        }
    }
}

uint32_t tsr_list_tile_jobs(pass_work *work, bool heaviest_first)
{
    uint32_t counts[RANKS] = {0}, places[RANKS];
    visit_jobs(work, heaviest_first, counts, NULL);
    work->job_count = 0;
    for (int rank = 0; rank < RANKS; rank++) {
        places[rank] = work->job_count;
        work->job_count += counts[rank];
    }
    visit_jobs(work, heaviest_first, places, work->jobs);
    work->companion_count = MIN(counts[RANK_CLEAR], work->job_count - counts[RANK_CLEAR]);
    work->job_count -= work->companion_count;

    uint32_t overflowed = 0;
    for (uint32_t i = 0; counts[RANK_OVERFLOWED] && i < box_area(work->plan->tiles); i++)
        overflowed += (load_of(&work->pool.bins[i]) & BIN_OVERFLOWED) != 0;
    return overflowed;
}

void tsr_list_band_jobs(pass_work *work)
{
    const box tiles = work->plan->tiles;
    work->job_count = work->companion_count = 0;
    for (int32_t row = tiles.top; row <= tiles.bottom; row++)
        work->jobs[work->job_count++] =
            (tile_job){JOB_BAND, (uint16_t)row, (uint16_t)tiles.left, (uint16_t)tiles.right};
}
