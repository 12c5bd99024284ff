#include "demos/common/adapt.h"

#include "demos/common/output.h"

#define TOO_SLOW (92 * MILLISECOND) /* A little under a tenth of a second, so that ten is held. */
#define COMFORTABLE (45 * MILLISECOND) /* The next better level may take twice the time. */
#define SHORTEST_FRAME (SECOND / 60)
#define SETTLING_FRAMES 4
#define PATIENCE SECOND
#define MOST_SETBACKS 6

/* Each is meant to take about half the time of the one before. */
static const demo_quality levels[] = {
    {0, 100, true, 1.0f},  {1, 100, false, 1.0f}, {2, OUTPUT_LARGEST_REDUCED_SCALE, false, 0.7f},
    {3, 50, false, 0.5f},  {4, 40, false, 0.35f}, {5, 33, false, 0.25f},
    {6, 25, false, 0.16f}, {7, 20, false, 0.1f},
};

static void change_level(adapter *state, uint32_t level)
{
    level = MIN(level, COUNT_OF(levels) - 1);
    if (level == state->level)
        return;
    bool better = level < state->level;
    *state = (adapter){
        .level = level,
        .setbacks = MIN(state->setbacks + (state->on_trial && !better), MOST_SETBACKS),
        .on_trial = better,
    };
}

void adapt_to_frame(adapter *state, uint64_t nanoseconds)
{
    /* One long frame, as when an emulator meets new code, must not count for much. */
    if (state->frames++ == 0)
        state->average = MIN(nanoseconds, TOO_SLOW);
    else
        state->average = (3 * state->average + MIN(nanoseconds, 2 * TOO_SLOW)) / 4;

    /* But nobody should sit through several frames of a second each. */
    uint32_t hopeless_levels = 0;
    while (nanoseconds >> hopeless_levels > 6 * TOO_SLOW)
        hopeless_levels++;

    if (hopeless_levels) {
        change_level(state, state->level + hopeless_levels);
    } else if (state->frames >= SETTLING_FRAMES && state->average > TOO_SLOW) {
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

demo_quality adapt_quality(const adapter *state)
{
    return levels[state->level];
}
