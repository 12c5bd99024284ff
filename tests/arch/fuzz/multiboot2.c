#include "target.h"

void fuzz_sample(blob *out)
{
    mbi_sample(out);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static boot_info info;
    const char *problem = mbi_parse_copy(bytes, size, &info);
    assert(problem || info.ram.count > 0);
    assert(info.command_line[COMMAND_LINE_MAX] == '\0');
    assert(info.module.start <= info.module.end);

    for (size_t i = 0; i < info.ram.count; i++) {
        memory_range range = info.ram.ranges[i];
        assert(range.start < range.end && range.end <= PHYSICAL_LIMIT);
        assert((range.start | range.end) % PAGE_SIZE == 0);
        assert(i == 0 || info.ram.ranges[i - 1].end < range.start);
    }

    boot_screen screen = info.screen;
    tsr_surface surface = {(void *)screen.address, screen.width, screen.height, screen.pitch,
                           screen.format};
    assert(screen.kind != SCREEN_PIXELS || tsr_surface_is_valid(&surface));
    assert(screen.kind != SCREEN_TEXT || screen.pitch >= 2 * screen.width);
    assert(screen.address + (uint64_t)screen.pitch * screen.height <= PHYSICAL_LIMIT);
    return 0;
}
