/*
 * What a port provides. arch/x86_64 implements it on bare metal and arch/host on POSIX threads.
 * CPUs are numbered from 0, the boot CPU, without gaps. Only the boot CPU calls a function, unless
 * its comment says "any CPU".
 */
#ifndef CORE_PLATFORM_H
#define CORE_PLATFORM_H

#include <tessera/surface.h>

#define PLATFORM_MAX_CPUS 1024

/* The program. A port calls it once, with the words of the command line: `name=value` each. */
_Noreturn void program_main(const char *command_line);

typedef struct platform_machine {
    bool bare_metal;
    bool has_keyboard;
    bool has_hypervisor;
    const char *cpu_name;
    uint32_t cpus_found;
    const char *apic; /* "xapic", "x2apic" or "none". */

    /* The latest thing that the port had to do without, or NULL. The reports have them all. */
    const char *notice;

    /* Write-only. With no usable screen its pixels are NULL. */
    tsr_surface screen;
    uint32_t screen_bits;

    /* The baked model that came with the program, 8-byte aligned, or NULL. */
    const void *model;
    size_t model_size;
} platform_machine;

const platform_machine *platform_describe(void);

/* Called once, before the CPUs start. Without write-combining, video memory is left uncached. */
void platform_prepare_screen(bool write_combining);

/* Starts CPUs until `limit` run, each new one in `worker`, and returns how many run. Called once.
 */
uint32_t platform_start_cpus(uint32_t limit, void (*worker)(uint32_t cpu));

/* Any CPU: its own number. */
uint32_t platform_current_cpu(void);

/*
 * Any CPU. Each has one wake-up token. platform_wake sets it, with release ordering;
 * platform_halt sleeps until it is set, then takes it, with acquire ordering. So a wake that comes
 * first is not lost. A halt may also end early.
 */
void platform_halt(void);
void platform_wake(uint32_t cpu);

/* Any CPU: a clock that never goes back. */
uint64_t platform_nanoseconds(void);

/* Halts until the clock reaches `deadline` or there may be input. It may end early. */
void platform_idle_until(uint64_t deadline);

/* Zeroed, page-aligned memory that is never given back, or NULL if there is not that much. */
void *platform_allocate(size_t size);

/* The bytes that remain to be allocated. */
size_t platform_memory_free(void);

/* Sends the next bytes of the reports to the serial port or standard output. */
void platform_report(const char *bytes, size_t length);

/* Keys are lower-case ASCII, or one of these. */
enum {
    KEY_ESCAPE = 27,
    KEY_UP = 256,
    KEY_DOWN,
    KEY_LEFT,
    KEY_RIGHT,
    KEY_PAGE_UP,
    KEY_PAGE_DOWN,
    KEY_F1,
};

typedef struct platform_input {
    enum {
        INPUT_KEY,   /* A press, or its repeat. */
        INPUT_DRAG,  /* The pointer moved dx, dy pixels with a button down. */
        INPUT_WHEEL, /* dy notches, away from the user. */
        INPUT_QUIT,
    } kind;
    int key, dx, dy;
} platform_input;

/* Takes the oldest input, if there is any. */
bool platform_poll(platform_input *input);

/* The screen's pixels now hold a whole frame. */
void platform_present(void);

typedef enum platform_exit {
    EXIT_HOLD,
    EXIT_POWEROFF,
    EXIT_REBOOT,
    EXIT_USAGE, /* Only on the host: the failure was a bad option. */
} platform_exit;

/* Ends the program. The host port saves `picture`, the last frame, if it was asked to. */
_Noreturn void platform_finish(platform_exit how, const tsr_surface *picture);

/* Shows `message` on the screen or standard error, and ends the program as a failure. */
_Noreturn void platform_fail(platform_exit how, const char *message);

#endif
