/* The order of CPUs, and the values for their registers. No emulator has the hardware for these. */
#include "arch/x86_64/pure/cpu_registers.h"
#include "arch/x86_64/pure/topology.h"
#include "unit.h"

#define VALID 0x800

/* `kinds` has a letter for each CPU, before and after. */
static void assert_ranks(const uint32_t *ids, const char *kinds, uint32_t thread_bits,
                         const uint32_t *ranked_ids, const char *ranked_kinds)
{
    cpu_place places[16];
    uint32_t count = 0;
    for (; kinds[count]; count++)
        places[count] = (cpu_place){ids[count], kinds[count] == '-' ? CPU_PLAIN : kinds[count]};
    topology_rank(places, count, thread_bits);
    for (uint32_t i = 0; i < count; i++) {
        assert_int_equal(places[i].apic_id, ranked_ids[i]);
        assert_int_equal(places[i].kind == CPU_PLAIN ? '-' : places[i].kind, ranked_kinds[i]);
    }
}

TEST(whole_cores_come_before_their_siblings)
{
    assert_ranks((uint32_t[]){3, 0, 1, 2, 4, 5}, "------", 1, (uint32_t[]){3, 0, 4, 1, 2, 5},
                 "---SSS");
    assert_ranks((uint32_t[]){0, 1, 2}, "---", 0, (uint32_t[]){0, 1, 2}, "---");
}

TEST(performance_cores_come_before_efficiency_cores_but_the_boot_cpu_stays)
{
    assert_ranks((uint32_t[]){0, 1, 64, 66, 8, 9}, "PPEEPP", 1, (uint32_t[]){0, 8, 64, 66, 1, 9},
                 "PPEESS");
    assert_ranks((uint32_t[]){64, 66, 8, 9}, "EEPP", 1, (uint32_t[]){64, 8, 66, 9}, "EPES");
}

TEST(full_speed_is_the_highest_that_each_maker_offers)
{
    assert_int_equal(hwp_full_speed(0x010d1b3c), 0x3c3c);
    assert_int_equal(cppc_full_speed(0xa6783c10), 0xa6a6);
}

TEST(a_cpu_with_more_mtrrs_turns_the_rest_off)
{
    mtrr_values model = {0xc06, 2, MTRR_FIXED_COUNT, {{1, VALID}, {2, 0}}, {6}};
    mtrr_values own = {0, 3, MTRR_FIXED_COUNT, .variable[2] = {9, VALID}};
    assert_true(mtrr_imitate(&own, &model));
    model.variable_count = 3;
    assert_memory_equal(&own, &model, sizeof own);
}

TEST(a_cpu_with_fewer_mtrrs_takes_those_in_use_or_none)
{
    mtrr_values model = {0xc06, 4, .variable = {{1, VALID}, [3] = {4, VALID}}};
    mtrr_values own = {.variable_count = 2}, too_few = {.variable_count = 1};
    assert_true(mtrr_imitate(&own, &model));
    assert_true(own.variable_count == 2 && own.variable[0].base == 1 && own.variable[1].base == 4);
    assert_false(mtrr_imitate(&too_few, &model));
    assert_int_equal(too_few.default_type, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whole_cores_come_before_their_siblings),
        cmocka_unit_test(performance_cores_come_before_efficiency_cores_but_the_boot_cpu_stays),
        cmocka_unit_test(full_speed_is_the_highest_that_each_maker_offers),
        cmocka_unit_test(a_cpu_with_more_mtrrs_turns_the_rest_off),
        cmocka_unit_test(a_cpu_with_fewer_mtrrs_takes_those_in_use_or_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
