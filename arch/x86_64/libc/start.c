/* Starts musl as Linux would, makes each CPU a thread in its eyes, and calls the program's `main`.
 */
#include <elf.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "arch/x86_64/paging.h"
#include "arch/x86_64/smp.h"
#include "arch/x86_64/switch_stack.h"
#include "arch/x86_64/x86.h"
#include "core/app/life.h"
#include "core/fail.h"
#include "core/memory.h"
#include "syscalls.h"

#define RFLAGS_DF 0x400

/* C programs expect Linux's 8 MiB of stack. A small machine gives a share of what it has. */
#define LARGEST_STACK (8 * MIB)
#define STACK_SHARE 60

int main(int count, char **words);
int __libc_start_main(int (*start)(int count, char **words), int count, char **words);
extern const char syscall_entry[], tls_start[], tls_data_size[], tls_size[], tls_alignment[];

static const char *given_line;
static uint64_t thread_pointers[PLATFORM_MAX_CPUS];

static void enable_system_calls(void)
{
    wrmsr(IA32_STAR, (uint64_t)SELECTOR_CODE << 32);
    wrmsr(IA32_LSTAR, (uintptr_t)syscall_entry);
    wrmsr(IA32_FMASK, RFLAGS_DF);
    wrmsr(IA32_EFER, rdmsr(IA32_EFER) | EFER_SCE);
}

static void *never_called(void *argument)
{
    return argument;
}

/*
 * Each CPU needs its own errno and thread-local variables, and musl takes its locks only once it
 * has made a thread. So it is asked for one, of which only the thread pointer is ever used.
 */
static void make_thread(uint32_t cpu)
{
    pthread_t thread;
    pthread_attr_t small;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, 2048);
    pthread_attr_setguardsize(&small, 0);
    syscall_cloned_thread = &thread_pointers[cpu];
    if (pthread_create(&thread, &small, never_called, NULL) != 0)
        fail("not enough memory for CPU %u's share of the C library", cpu);
    syscall_cloned_thread = NULL;
}

static void become_thread(uint32_t cpu)
{
    enable_system_calls();
    wrmsr(IA32_FS_BASE, thread_pointers[cpu]);
}

static int start_program(int count, char **words)
{
    smp_before_work = make_thread;
    smp_on_own_cpu = become_thread;
    (void)setvbuf(stdout, NULL, _IONBF, 0); /* So that a crash loses none of it. */
    app_start(given_line);
    return main(count, words);
}

/* Linux lays out the arguments, the environment and the auxiliary vector end to end. */
static void start_library(void)
{
    static Elf64_Phdr tls = {.p_type = PT_TLS};
    static char name[] = "program";
    static uintptr_t words[] = {
        (uintptr_t)name, 0, 0,        AT_PAGESZ,  PAGE_SIZE, AT_PHDR, (uintptr_t)&tls,
        AT_PHNUM,        1, AT_PHENT, sizeof tls, AT_NULL,   0};
    tls.p_vaddr = (uintptr_t)tls_start;
    tls.p_filesz = (uintptr_t)tls_data_size;
    tls.p_align = (uintptr_t)tls_alignment;
    tls.p_memsz = (uintptr_t)tls_size;
    enable_system_calls();
    __libc_start_main(start_program, 1, (char **)words);
}

void program_main(const char *command_line)
{
    size_t size = align_down(MIN(LARGEST_STACK, platform_memory_free() / STACK_SHARE), PAGE_SIZE);
    char *guard = platform_allocate(PAGE_SIZE + size);
    if (!guard || !paging_make_guard(guard))
        fail("not enough memory for the program's stack");
    this_cpu()->stack_guard = guard;
    this_cpu()->stack_top = guard + PAGE_SIZE + size;
    given_line = command_line;

    void *boot_stack;
    switch_stack(&boot_stack, stack_that_starts(start_library, guard + PAGE_SIZE + size));
    __builtin_unreachable();
}
