#include "panic.h"

#include "clock.h"
#include "core/report.h"
#include "paging.h"
#include "serial.h"
#include "smp.h"
#include "video.h"
#include "x86.h"

enum {
    PAGE_FAULT_PRESENT = 1 << 0,
    PAGE_FAULT_WRITE = 1 << 1,
    PAGE_FAULT_FETCH = 1 << 4
};

static const char *const exception_names[EXCEPTION_COUNT] = {
    [0] = "divide error",
    [1] = "debug exception",
    [2] = "non-maskable interrupt",
    [3] = "breakpoint",
    [6] = "invalid opcode",
    [7] = "floating-point unit not available",
    [8] = "double fault",
    [10] = "invalid TSS",
    [11] = "segment not present",
    [12] = "stack fault",
    [13] = "general protection fault",
    [16] = "x87 floating-point error",
    [17] = "alignment check",
    [18] = "machine check",
    [19] = "SIMD floating-point exception",
};

/* The first CPU to fail. It alone has the screen and the serial port from then on. */
static cpu_state *_Atomic survivor;

/* Returns on one CPU only, once the others have stopped or had their time to. */
static void take_over(void)
{
    disable_interrupts();
    cpu_state *self = this_cpu(), *first = NULL;
    if (atomic_compare_exchange_strong(&survivor, &first, self)) {
        smp_interrupt_others();
        WAIT_UNTIL(smp_others_have_stopped(), 2 * SECOND);
        serial_end_line();
    } else if (first != self) {
        platform_present(); /* No pixel of this CPU's may land on top of the message. */
        self->stopped = true;
        halt_forever();
    }
}

static void describe_page_fault(text *cause, uint64_t address, uint64_t error_code)
{
    const char *access = error_code & PAGE_FAULT_FETCH   ? "running"
                         : error_code & PAGE_FAULT_WRITE ? "writing"
                                                         : "reading";
    const char *kind = "page fault";
    if (address - (uintptr_t)this_cpu()->stack_guard < PAGE_SIZE)
        kind = "stack overflow";
    else if (address < PAGE_SIZE)
        kind = "null pointer";
    else if (error_code & PAGE_FAULT_PRESENT)
        kind = error_code & PAGE_FAULT_FETCH ? "no-execute memory" : "read-only memory";
    text_add(cause, "%s (%s 0x%llx)", kind, access, (unsigned long long)address);
}

void panic_on_exception(const exception_frame *frame)
{
    static bool panicked;
    uint64_t address = read_cr2();
    take_over();
    if (panicked) /* The message itself faulted. The serial port has it, as that comes first. */
        halt_forever();
    panicked = true;

    char buffer[96];
    text cause = text_in(buffer, sizeof buffer);
    if (frame->vector == VECTOR_PAGE_FAULT)
        describe_page_fault(&cause, address, frame->error_code);
    else if (exception_names[frame->vector])
        text_add(&cause, "%s", exception_names[frame->vector]);
    else
        text_add(&cause, "exception %u", (unsigned)frame->vector);
    fail("panic on CPU %u: %s at 0x%llx, error code 0x%llx, stack 0x%llx", this_cpu()->number,
         buffer, (unsigned long long)frame->rip, (unsigned long long)frame->error_code,
         (unsigned long long)frame->rsp);
}

void platform_fail(platform_exit how, const char *message)
{
    take_over();
    video_rewind();
    const char *paragraphs[] = {"", "Tessera has stopped:", "", message, ""};
    for (size_t i = 0; i < COUNT_OF(paragraphs); i++)
        video_print(TONE_ALARM, paragraphs[i]);
    platform_finish(how, NULL);
}
