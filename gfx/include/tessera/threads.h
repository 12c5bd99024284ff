/*
 * A pool of POSIX threads to draw with, for a hosted program. The library itself needs no C
 * library, so all of this is in the header. Compile and link with -pthread.
 *
 *     tsr_threads *pool = tsr_threads_start(0);
 *     tsr_limits limits = {width, height, .tasks = tsr_threads_count(pool)};
 *     tsr_frame frame = {passes, 1, .context = pool, .run_tasks = tsr_threads_run};
 */
#ifndef TESSERA_THREADS_H
#define TESSERA_THREADS_H

#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

#include "render.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct tsr_threads {
    pthread_mutex_t mutex; /* Guards the rest. */
    pthread_cond_t work_came, work_ended;
    tsr_task *task;
    void *argument;
    uint32_t next, count, unfinished;
    bool stopping;
    uint32_t helper_count;
    pthread_t *helpers;
} tsr_threads;

/* With the mutex held, runs tasks until none is left to start. */
static inline void tsr_threads_drain(tsr_threads *pool)
{
    while (pool->next < pool->count) {
        const uint32_t index = pool->next++;
        pthread_mutex_unlock(&pool->mutex);
        pool->task(pool->argument, index);
        pthread_mutex_lock(&pool->mutex);
        if (--pool->unfinished == 0)
            pthread_cond_signal(&pool->work_ended);
    }
}

static inline void *tsr_threads_help(void *context)
{
    tsr_threads *pool = (tsr_threads *)context;
    pthread_mutex_lock(&pool->mutex);
    for (tsr_threads_drain(pool); !pool->stopping; tsr_threads_drain(pool))
        pthread_cond_wait(&pool->work_came, &pool->mutex);
    pthread_mutex_unlock(&pool->mutex);
    return NULL;
}

/* `count` includes the caller, and 0 is one for each CPU. It may get fewer. NULL: no memory. */
static inline tsr_threads *tsr_threads_start(uint32_t count)
{
    const long cpus = sysconf(_SC_NPROCESSORS_ONLN);
    const size_t helpers = count ? count - 1 : cpus > 1 ? (size_t)cpus - 1 : 0;
    tsr_threads *pool = (tsr_threads *)calloc(1, sizeof *pool + helpers * sizeof(pthread_t));
    if (!pool)
        return NULL;
    pool->helpers = (pthread_t *)(pool + 1);
    pthread_mutex_init(&pool->mutex, NULL);
    pthread_cond_init(&pool->work_came, NULL);
    pthread_cond_init(&pool->work_ended, NULL);
    while (pool->helper_count < helpers &&
           pthread_create(&pool->helpers[pool->helper_count], NULL, tsr_threads_help, pool) == 0)
        pool->helper_count++;
    return pool;
}

static inline uint32_t tsr_threads_count(const tsr_threads *pool)
{
    return pool->helper_count + 1;
}

/* A tsr_run_tasks, whose context is the pool. One thread calls it at a time, and works too. */
static inline void tsr_threads_run(void *context, tsr_task *task, void *argument, uint32_t count)
{
    tsr_threads *pool = (tsr_threads *)context;
    pthread_mutex_lock(&pool->mutex);
    pool->task = task;
    pool->argument = argument;
    pool->next = 0;
    pool->count = pool->unfinished = count;
    pthread_cond_broadcast(&pool->work_came);
    tsr_threads_drain(pool);
    while (pool->unfinished)
        pthread_cond_wait(&pool->work_ended, &pool->mutex);
    pthread_mutex_unlock(&pool->mutex);
}

static inline void tsr_threads_stop(tsr_threads *pool)
{
    pthread_mutex_lock(&pool->mutex);
    pool->stopping = true;
    pthread_cond_broadcast(&pool->work_came);
    pthread_mutex_unlock(&pool->mutex);
    for (uint32_t i = 0; i < pool->helper_count; i++)
        pthread_join(pool->helpers[i], NULL);
    pthread_cond_destroy(&pool->work_came);
    pthread_cond_destroy(&pool->work_ended);
    pthread_mutex_destroy(&pool->mutex);
    free(pool);
}

#ifdef __cplusplus
}
#endif

#endif
