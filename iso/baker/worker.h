/*
 * A bake runs in a process of its own, the worker. Importers crash, hang and eat memory on damaged
 * files, and the parent turns each of those into a message. It also spares the baker's code from
 * unwinding: a failure ends the worker, and only large arrays are ever freed.
 */
#ifndef BAKER_WORKER_H
#define BAKER_WORKER_H

#include <glib.h>

#include "job.h"

/* What reading may use before its input earns it more. Real files stay far below both. */
typedef struct worker_budget {
    double cpu_seconds;
    uint64_t memory;
} worker_budget;

typedef void worker_job(const bake_options *options, bake_summary *summary);

/* Runs `job` in a child process and waits for it. */
bool worker_run(worker_job *job, const bake_options *options, worker_budget budget,
                bake_result *result);

/* The rest is for the job. */

/* Any thread: ends the bake with this cause. */
G_NORETURN void worker_fail(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Marks the failure that follows as one that installing a package would mend. */
void worker_note_missing_library(void);

/* Adds a phrase to the one warning, unless it is there already. */
void worker_warn(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* The job starts out reading, within the budget. Each byte of input or of geometry adds to that. */
void worker_earn(uint64_t bytes);

/* Ends the reading, and names what the job does next. `stage` is a string literal. */
void worker_stage(const char *stage);

/* Calls task(argument, i) for each i below `count`, on all the CPUs. */
void worker_for(size_t count, void (*task)(void *argument, size_t index), void *argument);

#endif
