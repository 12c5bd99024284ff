#include "cpu_registers.h"

#define PHYSMASK_VALID (1 << 11)

/*
 * Both requests begin with a lower and an upper limit, a byte each. The zeroes above them leave the
 * choice between the limits to the CPU, and tell it to prefer speed to saving energy.
 */
static uint64_t both_limits_at(uint8_t performance)
{
    return performance | performance << 8;
}

uint64_t hwp_full_speed(uint64_t capabilities)
{
    return both_limits_at((uint8_t)capabilities);
}

uint64_t cppc_full_speed(uint64_t capabilities)
{
    return both_limits_at((uint8_t)(capabilities >> 24));
}

bool mtrr_imitate(mtrr_values *own, const mtrr_values *model)
{
    if (own->fixed_count < model->fixed_count)
        return false;
    mtrr_values copy = *model;
    copy.variable_count = own->variable_count;
    copy.fixed_count = own->fixed_count;

    /* A range past its last register moves to one that is not in use. Their order means nothing. */
    uint32_t vacant = 0;
    for (uint32_t i = own->variable_count; i < model->variable_count; i++) {
        if (!(model->variable[i].mask & PHYSMASK_VALID))
            continue;
        while (vacant < own->variable_count && (copy.variable[vacant].mask & PHYSMASK_VALID))
            vacant++;
        if (vacant == own->variable_count)
            return false;
        copy.variable[vacant] = model->variable[i];
    }
    for (uint32_t i = own->variable_count; i < MTRR_MAX_VARIABLE; i++)
        copy.variable[i].base = copy.variable[i].mask = 0;
    *own = copy;
    return true;
}
