#include "race_replay.h"

#include "core/base.h"

#define CANDIDATES 48
#define HEAD_START                                                                \
    6 /* Steps, by which the first job is taken from the queue before the second. \
       */

static void load_pair(replay *race, uint32_t first)
{
    tsr_rect both = tsr_rect_intersect(unsafe_bounds(first), unsafe_bounds(first + 1));
    *race = (replay){.x = both.x + (both.width - REPLAY_WIDTH) / 2,
                     .y = both.y + (both.height - REPLAY_HEIGHT) / 2};
    for (int32_t i = 0; i < REPLAY_PIXELS; i++) {
        race->depth[i] = UNSAFE_EMPTY;
        for (uint32_t job = 0; job < 2; job++)
            race->jobs[job].keys[i] =
                unsafe_key(first + job, race->x + i % REPLAY_WIDTH, race->y + i / REPLAY_WIDTH);
    }
}

static void step_job(replay *race, replay_job *job)
{
    if (job->phase == JOB_WAITING) {
        job->phase = JOB_TESTING;
        job->pixel = -1;
    }
    while (job->phase != JOB_DONE) {
        int32_t i = ++job->pixel;
        if (i == REPLAY_PIXELS) {
            job->phase++;
            job->pixel = -1;
        } else if (job->phase == JOB_TESTING && job->keys[i] != UNSAFE_EMPTY) {
            job->passed[i] = job->keys[i] < race->depth[i];
            return;
        } else if (job->phase == JOB_WRITING && job->passed[i]) {
            race->raced[i] = race->depth[i] < job->keys[i];
            race->raced_count += race->raced[i];
            race->depth[i] = job->keys[i];
            job->passed[i] = false;
            return;
        }
    }
}

bool replay_step(replay *race, bool locked)
{
    replay_job *first = &race->jobs[0], *second = &race->jobs[1];
    step_job(race, first);
    if (locked ? first->phase == JOB_DONE : race->steps >= HEAD_START)
        step_job(race, second);
    race->steps++;
    return first->phase != JOB_DONE || second->phase != JOB_DONE;
}

/* Raced pixels count, and most of all where each triangle can also be seen by itself. */
static uint32_t plainness(replay race)
{
    uint32_t alone[2] = {0};
    for (int32_t i = 0; i < REPLAY_PIXELS; i++)
        for (int job = 0; job < 2; job++)
            alone[job] +=
                race.jobs[job].keys[i] != UNSAFE_EMPTY && race.jobs[!job].keys[i] == UNSAFE_EMPTY;
    while (replay_step(&race, false))
        continue;
    return REPLAY_PIXELS * MIN(race.raced_count, MIN(alone[0], alone[1])) + race.raced_count;
}

void replay_start(replay *race, uint32_t first, uint32_t triangle_count)
{
    uint32_t best = 0, best_plainness = 0;
    for (uint32_t i = 0; i < CANDIDATES; i++) {
        uint32_t candidate = (first + i) % (triangle_count - 1);
        load_pair(race, candidate);
        uint32_t found = plainness(*race);
        if (found > best_plainness) {
            best = candidate;
            best_plainness = found;
        }
    }
    load_pair(race, best);
}
