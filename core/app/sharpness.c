#include "core/app/sharpness.h"

#include "core/app/output.h"
#include "core/app/timing.h"
#include "core/base.h"

#define BUDGET (SECOND / 60)
#define HEADROOM 90     /* Percent of the budget that a sharper step must be expected to fit in. */
#define WORTHWHILE 115  /* Percent. A blurrier step has to be this much faster to be kept. */
#define FEWEST_ROWS 360 /* Below this the picture is too coarse to be worth its speed. */
#define DECISION_TIME (SECOND / 2) /* Slow frames decide sooner than after all the samples. */
#define FIRST_REST (5 * SECOND)
#define MOST_FAILURES 5

/* Each has about 70% of the pixels of the one before. */
static const uint32_t scales[SHARPNESS_STEPS] = {100, OUTPUT_LARGEST_REDUCED_SCALE, 70, 60, 50, 42,
                                                 34};

/* What a step would take if all of the time went with the pixels, which only part of it does. */
static uint64_t time_by_pixels(const sharpness *state, uint64_t time, uint32_t step)
{
    return time * scales[step] * scales[step] / scales[state->step] / scales[state->step];
}

static uint32_t last_step(uint32_t rows)
{
    uint32_t step = 0;
    while (step + 1 < SHARPNESS_STEPS && rows * scales[step + 1] >= 100 * FEWEST_ROWS)
        step++;
    return step;
}

/* Even the last step is too slow, so it goes back as far as costs little. */
static void give_up(sharpness *state)
{
    uint64_t fastest = UINT64_MAX;
    for (uint32_t step = 0; step <= state->step; step++)
        fastest = state->times[step] ? MIN(fastest, state->times[step]) : fastest;
    state->step = 0;
    while (!state->times[state->step] || 100 * state->times[state->step] > WORTHWHILE * fastest)
        state->step++;
    state->rest = FIRST_REST << state->failures;
    state->failures = MIN(state->failures + 1, MOST_FAILURES);
}

static void decide(sharpness *state, uint64_t time, uint32_t last)
{
    if (time > BUDGET && state->rest == 0) {
        state->times[state->step] = time;
        if (state->step < last) {
            uint32_t step = state->step + 1;
            while (step < last && time_by_pixels(state, time, step) > BUDGET)
                step++;
            state->step = step;
            return;
        }
        give_up(state);
    } else if (time <= BUDGET) {
        state->rest = state->failures = 0;
        while (state->step > 0 &&
               100 * time_by_pixels(state, time, state->step - 1) < HEADROOM * BUDGET) {
            time = time_by_pixels(state, time, state->step - 1);
            state->step--;
        }
    }
    for (uint32_t step = 0; step < SHARPNESS_STEPS; step++)
        state->times[step] = 0;
}

void sharpness_to_frame(sharpness *state, uint64_t nanoseconds, uint32_t rows)
{
    state->rest -= MIN(state->rest, nanoseconds);
    state->samples[state->sample_count++] = MAX(nanoseconds, 1);
    timing_sort(state->samples, state->sample_count);

    /* The median, so that a hiccup changes nothing. */
    uint32_t count = state->sample_count;
    uint64_t median = state->samples[count / 2];
    if (count == SHARPNESS_SAMPLES || (count >= 3 && count * median >= DECISION_TIME)) {
        state->sample_count = 0;
        decide(state, median, last_step(rows));
    }
}

uint32_t sharpness_scale(const sharpness *state)
{
    return scales[state->step];
}

bool sharpness_gave_up(const sharpness *state)
{
    return state->failures > 0;
}
