#include "core/app/adapt.h"

#include "core/base.h"

#define TOO_SLOW (92 * MILLISECOND) /* A little under a tenth of a second, so that ten is held. */
#define COMFORTABLE (45 * MILLISECOND) /* The next better level may take twice the time. */
#define SHORTEST_FRAME (SECOND / 60)
#define SETTLING_FRAMES 4
#define PATIENCE SECOND
#define MOST_SETBACKS 6

/* Each is meant to take about half the time of the one before. */
static const struct {
    uint32_t scale;
    float distance;
} levels[] = {
    {100, 1.0f}, {100, 1.0f}, {70, 0.7f},  {50, 0.5f},
    {40, 0.35f}, {33, 0.25f}, {25, 0.16f}, {20, 0.1f},
};

static void change_level(ladder *state, uint32_t level)
{
    level = MIN(level, COUNT_OF(levels) - 1);
    if (level == state->level)
        return;
    bool better = level < state->level;
    *state = (ladder){
        .level = level,
        .setbacks = MIN(state->setbacks + (state->on_trial && !better), MOST_SETBACKS),
        .on_trial = better,
        .vectors = state->vectors.done ? state->vectors : (vector_trial){0},
    };
}

/* Starts the trial, or ends it. Either way the level stays, and its times begin afresh. */
static void try_vectors(ladder *state)
{
    vector_trial *trial = &state->vectors;
    if (trial->narrow)
        *trial = (vector_trial){.done = true, .narrow = state->fastest < trial->wide_time};
    else
        *trial = (vector_trial){.narrow = true, .wide_time = state->fastest};
    state->frames = 0;
}

static void climb(ladder *state, uint64_t nanoseconds)
{
    state->fastest = state->frames ? MIN(state->fastest, nanoseconds) : nanoseconds;

    /* One long frame, as when an emulator meets new code, must not count for much. */
    if (state->frames++ == 0)
        state->average = MIN(nanoseconds, TOO_SLOW);
    else
        state->average = (3 * state->average + MIN(nanoseconds, 2 * TOO_SLOW)) / 4;

    /* But nobody should sit through several frames of a second each. */
    uint32_t hopeless_levels = 0;
    while (nanoseconds >> hopeless_levels > 6 * TOO_SLOW)
        hopeless_levels++;

    bool too_slow = state->average > TOO_SLOW;
    bool settled = state->frames >= (state->fastest > 3 * TOO_SLOW / 2 ? 2 : SETTLING_FRAMES);
    if (hopeless_levels && state->level < COUNT_OF(levels) - 1) {
        change_level(state, state->level + hopeless_levels);
    } else if (settled && !state->vectors.done &&
               (too_slow || state->level > 0 || state->vectors.narrow)) {
        try_vectors(state);
    } else if (settled && too_slow) {
        change_level(state, state->level + 1);
    } else if (state->level > 0 && state->average < COMFORTABLE) {
        /* Each setback doubles the wait, so that the picture does not flicker between levels. */
        state->spare_time += MAX(nanoseconds, SHORTEST_FRAME);
        if (state->spare_time > PATIENCE << state->setbacks)
            change_level(state, state->level - 1);
    } else {
        state->spare_time = 0;
    }
}

void adapt_to_frame(adapter *state, uint64_t nanoseconds, uint32_t rows, bool emulated)
{
    /* They take turns, so that neither is misled by what the other does. */
    const ladder *steps = &state->ladder;
    bool on_ladder = steps->level > 0 || (steps->vectors.narrow && !steps->vectors.done);
    if (emulated || on_ladder || sharpness_gave_up(&state->sharpness))
        climb(&state->ladder, nanoseconds);
    if (!emulated && !on_ladder)
        sharpness_to_frame(&state->sharpness, nanoseconds, rows);
}

void adapt_restart(adapter *state)
{
    vector_trial vectors = state->ladder.vectors;
    *state = (adapter){.ladder.vectors = vectors.done ? vectors : (vector_trial){0}};
}

app_quality adapt_quality(const adapter *state)
{
    uint32_t level = state->ladder.level;
    return (app_quality){
        .level = level,
        .scale = MIN(levels[level].scale, sharpness_scale(&state->sharpness)),
        .effects = level == 0,
        .distance = levels[level].distance,
        .narrow = state->ladder.vectors.narrow,
    };
}
