#include "errand.h"

#include "arch/x86_64/paging.h"
#include "arch/x86_64/switch_stack.h"

#define STACK_SIZE (4 * PAGE_SIZE)
#define LONGEST_TURN (2 * MILLISECOND)

static struct {
    _Alignas(PAGE_SIZE) char guard[PAGE_SIZE];
    uintptr_t words[STACK_SIZE / sizeof(uintptr_t)];
} stack;

static void *errand_stack, *caller_stack;
static bool running;
static uint64_t turn_start;

void errand_init(void (*work)(void))
{
    errand_stack = stack_that_starts(work, stack.words + COUNT_OF(stack.words));
    paging_make_guard(stack.guard);
}

void errand_resume(void)
{
    /* A panic may have stopped it half way, and polls for the key that restarts the machine. */
    if (running)
        return;
    running = true;
    turn_start = platform_nanoseconds();
    switch_stack(&caller_stack, errand_stack);
    running = false;
}

void errand_yield(void)
{
    switch_stack(&errand_stack, caller_stack);
}

void errand_sleep_until(uint64_t deadline)
{
    while (platform_nanoseconds() < deadline)
        errand_yield();
}

bool errand_wait(bool (*done)(void *argument), void *argument, uint64_t timeout)
{
    for (uint64_t start = platform_nanoseconds();;) {
        uint64_t now = platform_nanoseconds();
        if (done(argument))
            return true;
        if (now - start >= timeout)
            return false;
        if (now - MIN(start, turn_start) >= LONGEST_TURN)
            errand_yield();
    }
}
