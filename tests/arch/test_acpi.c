#include "firmware.h"
#include "unit.h"

enum {
    ENABLED = 1,
    ONLINE_CAPABLE = 2
};

static acpi_info info;

static void close_and_parse(blob *memory, size_t table)
{
    acpi_close(memory, table);
    acpi_finish(memory, true, &table, 1);
    acpi_parse_copy(memory->bytes, memory->size, &info);
}

static void assert_cpus(const uint32_t *ids, size_t count)
{
    assert_int_equal(info.cpu_count, count);
    assert_memory_equal(info.apic_ids, ids, count * sizeof *ids);
}

TEST(reads_old_and_new_tables_alike)
{
    for (int extended = 0; extended < 2; extended++) {
        blob memory = {0};
        acpi_sample(&memory, extended);
        acpi_parse_copy(memory.bytes, memory.size, &info);
        assert_true(info.has_tables && info.has_madt && info.has_s5);
        assert_cpus((uint32_t[]){0, 2, 300}, 3);
        assert_int_equal(info.pm_timer, 0x608);
        assert_int_equal(info.pm1a_control, 0x604);
        assert_int_equal(info.pm1b_control, 0);
        assert_int_equal(info.smi_command, 0xb2);
        assert_int_equal(info.acpi_enable, 0xf1);
        assert_int_equal(info.s5_type_a, 5);
        assert_int_equal(info.s5_type_b, 6);
        assert_int_equal(info.hpet_address, 0xfed00000);
        assert_int_equal(info.reset_register.address, extended ? 0xcf9 : 0);
        assert_int_equal(info.reset_value, extended ? 0x0f : 0);
    }
}

TEST(tells_no_acpi_from_no_madt)
{
    blob memory = {0};
    acpi_parse_copy(memory.bytes, ACPI_RSDP_SIZE, &info);
    assert_false(info.has_tables);
    close_and_parse(&memory, acpi_open(&memory, "WAET", 40));
    assert_true(info.has_tables);
    assert_false(info.has_madt);
}

TEST(falls_back_to_the_rsdt_when_the_xsdt_is_bad)
{
    blob memory = {0};
    acpi_sample(&memory, false);
    blob_set(&memory, 15, 2, 1);
    blob_set(&memory, 24, 1ull << 40, 8);
    acpi_parse_copy(memory.bytes, memory.size, &info);
    assert_int_equal(info.cpu_count, 3);
}

TEST(lists_each_enabled_cpu_once)
{
    blob memory = {0};
    size_t madt = acpi_open(&memory, "APIC", 44);
    acpi_add_cpu(&memory, false, 6, ENABLED);
    acpi_add_cpu(&memory, false, 1, 0);
    acpi_add_cpu(&memory, false, 2, ONLINE_CAPABLE);
    acpi_add_cpu(&memory, false, 0xff, ENABLED);
    blob_add_bytes(&memory, (uint8_t[12]){1, 12, 9, 9, 1}, 12); /* An I/O APIC. */
    acpi_add_cpu(&memory, true, 6, ENABLED);
    acpi_add_cpu(&memory, true, UINT32_MAX, ENABLED);
    acpi_add_cpu(&memory, true, 0xff, ENABLED);
    acpi_add_cpu(&memory, true, 1, ENABLED);
    acpi_add_cpu(&memory, false, 6, ENABLED);
    close_and_parse(&memory, madt);
    assert_cpus((uint32_t[]){6, 0xff, 1}, 3);
}

TEST(stops_at_an_entry_with_a_bad_length)
{
    for (size_t i = 0; i < 3; i++) {
        blob memory = {0};
        size_t madt = acpi_open(&memory, "APIC", 44);
        acpi_add_cpu(&memory, false, 4, ENABLED);
        blob_add_bytes(&memory, (uint8_t[8]){0, "\0\1\21"[i], 0, 5, ENABLED}, 8);
        acpi_add_cpu(&memory, false, 6, ENABLED);
        close_and_parse(&memory, madt);
        assert_cpus((uint32_t[]){4}, 1);
    }
}

TEST(takes_as_many_cpus_as_there_is_room_for)
{
    blob memory = {0};
    size_t madt = acpi_open(&memory, "APIC", 44);
    for (uint32_t id = 0; id < PLATFORM_MAX_CPUS + 10; id++)
        acpi_add_cpu(&memory, id >= 0xff, id, ENABLED);
    close_and_parse(&memory, madt);
    assert_int_equal(info.cpu_count, PLATFORM_MAX_CPUS);
    for (uint32_t i = 0; i < info.cpu_count; i++)
        assert_int_equal(info.apic_ids[i], i);
}

#define AML(bytes) bytes, sizeof(bytes) - 1

TEST(finds_each_spelling_of_s5)
{
    static const struct {
        const char *aml;
        size_t size;
        bool found;
        uint8_t a, b;
    } cases[] = {
        {AML("\x08_S5_\x12\x06\x04\x00\x00\x00\x00"), true, 0, 0},
        {AML("\x08\\_S5_\x12\x05\x02\x0a\x07\x01"), true, 7, 1},
        {AML("\x08_S5_\x12\x04\x01\x0a\x05"), true, 5, 0},
        {AML("\x08_S5_\x12\x47\x00\x01\x0b\x05\x03"), true, 5, 3},
        {AML("\x70_S5_\x12\x04\x02\x01\x01\x08_S5_\x12\x08\x02\x0c\x02\x00\x00\x00\x00"), true, 2,
         0},
        {AML("\x08_S5_\x12\x07\x02SS5A\x00"), false, 0, 0},
        {AML("\x08_S5_\x12\x06\x02\x0a\x05\x0a"), false, 0, 0},
        {AML("\x08_S4_\x12\x04\x02\x01\x01"), false, 0, 0},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        blob memory = {0};
        size_t ssdt = acpi_open(&memory, "SSDT", 36);
        blob_add_bytes(&memory, cases[i].aml, cases[i].size);
        close_and_parse(&memory, ssdt);
        assert_int_equal(info.has_s5, cases[i].found);
        assert_int_equal(info.s5_type_a, cases[i].a);
        assert_int_equal(info.s5_type_b, cases[i].b);
    }
}

TEST(hardware_reduced_registers_may_be_in_memory)
{
    for (int reduced = 0; reduced < 2; reduced++) {
        blob memory = {0};
        size_t fadt = acpi_open(&memory, "FACP", 276);
        blob_set(&memory, fadt + 112, reduced << 20 | 1 << 10, 4);
        blob_set(&memory, fadt + 120, 0xfea00202, 8);
        blob_set(&memory, fadt + 248, 0xfea00200, 8);
        close_and_parse(&memory, fadt);
        assert_true(info.reset_register.in_memory && info.reset_register.address == 0xfea00202);
        assert_int_equal(info.sleep_control.address, reduced ? 0xfea00200 : 0);
        assert_int_equal(info.sleep_control.in_memory, reduced);
    }
}

TEST(firmware_can_opt_out_of_x2apic)
{
    for (int flags = 1; flags <= 3; flags += 2) {
        blob memory = {0};
        size_t dmar = acpi_open(&memory, "DMAR", 48);
        blob_set(&memory, dmar + 37, flags, 1);
        close_and_parse(&memory, dmar);
        assert_int_equal(info.x2apic_opt_out, flags == 3);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_old_and_new_tables_alike),
        cmocka_unit_test(tells_no_acpi_from_no_madt),
        cmocka_unit_test(falls_back_to_the_rsdt_when_the_xsdt_is_bad),
        cmocka_unit_test(lists_each_enabled_cpu_once),
        cmocka_unit_test(stops_at_an_entry_with_a_bad_length),
        cmocka_unit_test(takes_as_many_cpus_as_there_is_room_for),
        cmocka_unit_test(finds_each_spelling_of_s5),
        cmocka_unit_test(hardware_reduced_registers_may_be_in_memory),
        cmocka_unit_test(firmware_can_opt_out_of_x2apic),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
