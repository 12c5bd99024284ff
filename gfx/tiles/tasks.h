/* The two parallel stages of a pass. Tasks claim work from a counter until there is none left. */
#ifndef GFX_TILES_TASKS_H
#define GFX_TILES_TASKS_H

#include "tile.h"

typedef enum job_kind {
    JOB_CLEAR,      /* Tiles that nothing touches. */
    JOB_TILE,       /* One tile, from its bin. */
    JOB_OVERFLOWED, /* Tiles whose bins are incomplete. */
    JOB_BAND,
} job_kind;

/* A run of tiles in one row. Each tile is in exactly one job, and each job is claimed once. */
typedef struct tile_job {
    uint16_t kind, row, left, right;
} tile_job;

typedef struct pass_work {
    const pass_plan *plan;
    tile_state *slots; /* One for each task. */
    uint32_t clusters_per_claim;
    tile_job *jobs;
    uint32_t job_count;

    /* The first jobs each bring along a clearing one. Those follow the others in the list. */
    uint32_t companion_count;
    bin_pool pool;
    atomic_uint next TSR_ALIGNED; /* Relaxed: it hands out work, and publishes nothing. */
} pass_work;

/* One instruction set's tasks. Their argument is a pass_work. */
typedef struct stage_tasks {
    tsr_task *geometry, *tiles;
} stage_tasks;

extern const stage_tasks tsr_tasks_scalar, tsr_tasks_sse2, tsr_tasks_avx2, tsr_tasks_avx512;

/* jobs.c: lists the jobs, and returns how many tiles overflowed. */
uint32_t tsr_list_tile_jobs(pass_work *work, bool heaviest_first);
void tsr_list_band_jobs(pass_work *work);

#endif
