#include "target.h"

void fuzz_sample(blob *out)
{
    acpi_sample(out, true);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static acpi_info info;
    acpi_parse_copy(bytes, size, &info);
    assert(info.cpu_count <= PLATFORM_MAX_CPUS);
    assert(info.s5_type_a <= 7 && info.s5_type_b <= 7);
    for (uint32_t i = 0; i < info.cpu_count; i++) {
        assert(info.apic_ids[i] != UINT32_MAX);
        for (uint32_t earlier = 0; earlier < i; earlier++)
            assert(info.apic_ids[earlier] != info.apic_ids[i]);
    }
    return 0;
}
