#include "exception.h"

#include "core/fail.h"
#include "core/pack.h"
#include "cpu.h"
#include "paging.h"
#include "panic.h"
#include "vector_numbers.h"
#include "x86.h"

#define STACK_WORDS 256 /* In which to look for the program's own call. */

enum {
    PAGE_FAULT_PRESENT = 1 << 0,
    PAGE_FAULT_WRITE = 1 << 1,
    PAGE_FAULT_FETCH = 1 << 4
};

static const char *const exception_names[EXCEPTION_COUNT] = {
    [0] = "divide error",
    [1] = "debug exception",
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

void exception_name_place(text *message, uintptr_t address, uintptr_t stack)
{
    const cpu_state *self = this_cpu();
    bool readable =
        stack >= (uintptr_t)self->stack_guard + PAGE_SIZE && stack < (uintptr_t)self->stack_top;
    size_t words = readable ? ((uintptr_t)self->stack_top - stack) / sizeof stack : 0;
    pack_name_place(message, address, (const uintptr_t *)stack, MIN(words, STACK_WORDS));
}

void exception_report(const exception_frame *frame)
{
    static bool panicked;
    uint64_t address = read_cr2();
    panic_take_over();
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

    char names[320];
    text place = text_in(names, sizeof names);
    exception_name_place(&place, frame->rip, frame->rsp);
    fail("panic on CPU %u: %s at 0x%llx%s, error code 0x%llx, stack 0x%llx", this_cpu()->number,
         buffer, (unsigned long long)frame->rip, names, (unsigned long long)frame->error_code,
         (unsigned long long)frame->rsp);
}
