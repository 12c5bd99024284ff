/* The port's input, with what it adds up to: the keys that are down, and the pointer's place. */
#ifndef CORE_INPUT_H
#define CORE_INPUT_H

#include "core/platform.h"

/* Starts as all zero. */
typedef struct input_state {
    key_set held;
    int x, y;
    uint64_t moved_at; /* 0: the pointer has never moved, so its place means nothing. */

    int repeating; /* The latest key to go down, while it stays down. */
    uint64_t next_repeat;
} input_state;

/* Brings the state up to date with one input. False: it tells nothing new. */
bool input_absorb(input_state *state, const tsr_input *input);

/*
 * Takes the oldest input, if there is any. Presses and releases of a key alternate. Repeats are
 * made here, so they come at one rate from every keyboard, and never pile up behind a slow frame.
 */
bool input_next(input_state *state, tsr_input *input);

#endif
