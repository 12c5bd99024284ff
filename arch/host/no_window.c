/* Takes the place of window.c where SDL2 is not installed. Nothing waits without a window. */
#include "arch/host/host.h"
#include "core/fail.h"

tsr_surface host_open_window(uint32_t width, uint32_t height)
{
    fail("cannot open a %ux%u window: this build has no SDL2. Install libsdl2-dev and build again.",
         width, height);
}

void platform_present(void)
{
}

bool platform_poll(tsr_input *input)
{
    (void)input;
    return false;
}

void platform_idle_until(uint64_t deadline)
{
    (void)deadline;
}
