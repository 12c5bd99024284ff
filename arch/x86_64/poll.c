/* What the kernel polls for between frames. That needs no I/O APIC and no locks. */
#include "machine.h"
#include "ps2.h"
#include "roster.h"
#include "usb/usb.h"

static void mention_stray_nmi(void)
{
    static bool mentioned;
    if (machine_had_nmi && !mentioned) {
        mentioned = true;
        notice("a non-maskable interrupt came from the hardware, and was ignored");
    }
}

bool platform_poll(tsr_input *input)
{
    mention_stray_nmi();
    if (roster_input.count == 0) {
        ps2_poll();
        usb_poll();
    }
    return input_queue_take(&roster_input, input);
}
