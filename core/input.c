#include "core/input.h"

#include "core/base.h"

#define REPEAT_DELAY (400 * MILLISECOND)
#define REPEAT_PERIOD (40 * MILLISECOND)

bool input_absorb(input_state *state, const tsr_input *input)
{
    if (input->kind == TSR_INPUT_MOVE) {
        state->x = input->x;
        state->y = input->y;
        state->moved_at = platform_nanoseconds();
    }
    if (input->kind != TSR_INPUT_PRESS && input->kind != TSR_INPUT_RELEASE)
        return true;

    bool down = input->kind == TSR_INPUT_PRESS;
    if (key_set_has(&state->held, input->key) == down)
        return false;
    key_set_put(&state->held, input->key, down);
    if (down && input->key < TSR_KEY_SHIFT) {
        state->repeating = input->key;
        state->next_repeat = platform_nanoseconds() + REPEAT_DELAY;
    } else if (input->key == state->repeating) {
        state->repeating = 0;
    }
    return true;
}

bool input_next(input_state *state, tsr_input *input)
{
    while (platform_poll(input))
        if (input_absorb(state, input))
            return true;

    uint64_t now = platform_nanoseconds();
    if (!state->repeating || now < state->next_repeat)
        return false;
    state->next_repeat = now + REPEAT_PERIOD;
    *input = (tsr_input){TSR_INPUT_REPEAT, .key = state->repeating};
    return true;
}
