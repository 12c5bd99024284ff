#include "topology.h"

static int rank_of(cpu_place place)
{
    return place.kind == CPU_SIBLING ? 2 : place.kind == CPU_EFFICIENCY;
}

void topology_rank(cpu_place *places, uint32_t count, uint32_t thread_bits)
{
    for (uint32_t next = 1; next < count; next++) {
        cpu_place place = places[next];
        for (uint32_t earlier = 0; earlier < next; earlier++)
            if ((places[earlier].apic_id ^ place.apic_id) >> thread_bits == 0)
                place.kind = CPU_SIBLING;

        uint32_t at = next;
        for (; at > 1 && rank_of(places[at - 1]) > rank_of(place); at--)
            places[at] = places[at - 1];
        places[at] = place;
    }
}
