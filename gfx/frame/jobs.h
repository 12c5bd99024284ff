/* The list of jobs into which a pass's tiles are divided. */
#ifndef GFX_FRAME_JOBS_H
#define GFX_FRAME_JOBS_H

#include "../bin/pool.h"
#include "../pass/plan.h"

typedef enum job_kind {
    JOB_CLEAR,      /* Tiles that nothing touches. */
    JOB_TILE,       /* One tile, from its bin. */
    JOB_OVERFLOWED, /* Tiles whose bins are incomplete. */
    JOB_BAND,
} job_kind;

/* Adjacent tiles in one row. Each tile is in exactly one job, and each job is claimed once. */
typedef struct tile_job {
    uint16_t kind, row, left, right;
} tile_job;

/*
 * The first `companion_count` jobs each bring along a clearing job, whose rows are prefetched while
 * the tile is drawn. Those are not counted in `count`, and follow the others in the array.
 */
typedef struct job_list {
    tile_job *jobs;
    uint32_t count, companion_count;
} job_list;

/* Lists the jobs for a pool that has been filled, and returns how many tiles overflowed. */
uint32_t tsr_list_tile_jobs(job_list *list, const pass_plan *plan, const bin_pool *pool,
                            bool heaviest_first);

void tsr_list_band_jobs(job_list *list, const pass_plan *plan);

#endif
