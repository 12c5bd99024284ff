/* Works out what a CPU writes to its model-specific registers, from what it reads there. */
#ifndef ARCH_CPU_REGISTERS_H
#define ARCH_CPU_REGISTERS_H

#include <stdbool.h>
#include <stdint.h>

/* Requests for the highest performance that the capabilities register offers. */
uint64_t hwp_full_speed(uint64_t capabilities);
uint64_t cppc_full_speed(uint64_t capabilities);

#define MTRR_MAX_VARIABLE 40 /* The fixed ranges' numbers follow theirs. */
#define MTRR_FIXED_COUNT 11

typedef struct mtrr_values {
    uint64_t default_type;
    uint32_t variable_count, fixed_count; /* A CPU has all the fixed ones, or none. */
    struct {
        uint64_t base, mask;
    } variable[MTRR_MAX_VARIABLE];
    uint64_t fixed[MTRR_FIXED_COUNT];
} mtrr_values;

/*
 * Makes `own` give memory the types that `model` does, in the registers that `own` has. False: it
 * has too few for that, and is unchanged.
 */
bool mtrr_imitate(mtrr_values *own, const mtrr_values *model);

#endif
