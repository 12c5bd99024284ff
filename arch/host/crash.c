/* A fault in a program ends it as on bare metal: with an error that names the function. */
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <ucontext.h>

#include "arch/host/host.h"
#include "core/fail.h"
#include "core/pack.h"

#define STACK_WORDS 256 /* In which to look for the program's own call. */
#define PAGE_BYTES 4096
#define SPARE_STACK_BYTES 65536

static void report_crash(int number, siginfo_t *information, void *context)
{
    const greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
    uintptr_t address = (uintptr_t)information->si_addr, stack = (uintptr_t)registers[REG_RSP];
    bool overflow = number == SIGSEGV && address - (stack - PAGE_BYTES) < 2 * PAGE_BYTES;
    const char *cause = overflow                                    ? "stack overflow"
                        : number == SIGSEGV && address < PAGE_BYTES ? "null pointer"
                                                                    : strsignal(number);
    char buffer[320];
    text place = text_in(buffer, sizeof buffer);
    pack_name_place(&place, (uintptr_t)registers[REG_RIP], (const uintptr_t *)stack,
                    overflow ? 0 : STACK_WORDS);
    fail("crash on CPU %u: %s at 0x%llx%s", platform_current_cpu(), cause, registers[REG_RIP],
         buffer);
}

/* A thread's own stack may be what has run out. */
static void give_spare_stack(void)
{
    sigaltstack(&(stack_t){.ss_sp = malloc(SPARE_STACK_BYTES), .ss_size = SPARE_STACK_BYTES}, NULL);
}

/* Without names there is nothing to add, and a debugger or a sanitizer can do better. */
void host_catch_crashes(void)
{
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    pack_entry places;
    if (!pack_find(PACK_PLACES, "", &places))
        return;
    give_spare_stack();
    host_prepare_thread = give_spare_stack;
    struct sigaction action = {.sa_sigaction = report_crash, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        sigaction(faults[i], &action, NULL);
}
