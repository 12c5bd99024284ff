/* Which CPUs are worth having first. */
#ifndef ARCH_TOPOLOGY_H
#define ARCH_TOPOLOGY_H

#include "core/platform.h"

typedef struct cpu_place {
    uint32_t apic_id;
    cpu_kind kind;
} cpu_place;

/*
 * Marks each CPU that shares a core with an earlier one as a sibling, then puts whole performance
 * cores first, efficiency cores next and siblings last. The first CPU stays first. The ids of a
 * core's threads differ only in their lowest `thread_bits`.
 */
void topology_rank(cpu_place *places, uint32_t count, uint32_t thread_bits);

#endif
