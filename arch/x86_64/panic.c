#include "panic.h"

#include "clock.h"
#include "lapic.h"
#include "serial.h"
#include "video.h"
#include "x86.h"

cpu_state *_Atomic panic_survivor;

static void interrupt_others(void)
{
    /* By name again: a CPU that never started has no IDT, and an NMI could reset the machine. */
    for (uint32_t number = 0; number < PLATFORM_MAX_CPUS && cpus[number]; number++) {
        if (cpus[number] != this_cpu())
            lapic_send(cpus[number]->apic_id, IPI_NMI);
    }
}

static bool others_have_stopped(void)
{
    for (uint32_t number = 0; number < PLATFORM_MAX_CPUS && cpus[number]; number++) {
        if (cpus[number] != this_cpu() && !cpus[number]->stopped)
            return false;
    }
    return true;
}

void panic_take_over(void)
{
    disable_interrupts();
    cpu_state *self = this_cpu(), *first = NULL;
    if (atomic_compare_exchange_strong(&panic_survivor, &first, self)) {
        interrupt_others();
        WAIT_UNTIL(others_have_stopped(), 2 * SECOND);
        serial_end_line();
    } else if (first != self) {
        video_flush(); /* No pixel of this CPU's may land on top of the message. */
        self->stopped = true;
        halt_forever();
    }
}

void platform_fail(platform_exit how, const char *message)
{
    panic_take_over();
    video_rewind();
    const char *paragraphs[] = {"", "Tessera has stopped:", "", message, ""};
    for (size_t i = 0; i < COUNT_OF(paragraphs); i++)
        video_print(TONE_ALARM, paragraphs[i]);
    platform_finish(how, NULL);
}
