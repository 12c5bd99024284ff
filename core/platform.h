/*
 * What a port provides. arch/x86_64 implements it on bare metal and arch/host on POSIX threads.
 * CPUs are numbered from 0, the boot CPU, without gaps. Only the boot CPU calls a function, unless
 * its comment says "any CPU".
 */
#ifndef CORE_PLATFORM_H
#define CORE_PLATFORM_H

#include <tessera/surface.h>

#include "core/keys.h"

#define PLATFORM_MAX_CPUS 1024

/* Each is the letter that stands for it in the HUD and in reports. */
typedef enum cpu_kind {
    CPU_PLAIN = 0,         /* A core like the others, or one that the port knows nothing of. */
    CPU_PERFORMANCE = 'P', /* These two are the cores of a hybrid processor. */
    CPU_EFFICIENCY = 'E',
    CPU_SIBLING = 'S', /* A further thread of a core that has a lower number too. */
} cpu_kind;

typedef struct platform_machine {
    bool bare_metal;
    bool has_window;              /* On the host. It brings a pointer of its own. */
    bool has_keyboard, has_mouse; /* That work. These change as devices come and go. */
    bool has_hypervisor;
    bool emulated; /* Its instructions are translated, and run many times slower. */
    const char *cpu_name;
    uint32_t cpus_found;
    uint8_t cpu_kinds[PLATFORM_MAX_CPUS]; /* Once they run. The best have the lowest numbers. */
    const char *apic;                     /* "xapic", "x2apic" or "none". */

    /* The latest thing that the port had to do without, or NULL. The reports have them all. */
    const char *notice;

    /*
     * Where the next frame goes. It is write-only, and its pixels are NULL with no usable screen.
     * If the screen flips, it is the hidden one of two pages, and moves with each platform_present.
     */
    tsr_surface screen;
    uint32_t screen_bits;
    bool screen_flips;

    /* The baked model or pack of assets that came with the program, 8-byte aligned, or NULL. */
    const void *model;
    size_t model_size;

    /* If it is not NULL, it is to be called with each finished frame. */
    void (*record)(const tsr_surface *frame);
} platform_machine;

/*
 * A port calls this once the machine is ready. Each has the usual one, which starts <tessera/app.h>
 * and leads to `main`. The benchmark and the test kernels bring their own.
 */
_Noreturn void program_main(const char *command_line);

const platform_machine *platform_describe(void);

/* Called once, before the CPUs start. Without write-combining, video memory is left uncached. */
void platform_prepare_screen(bool write_combining);

/* Called once: starts CPUs until `limit` run, each new one in `worker`. Returns how many run. */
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

/* Any CPU: zeroed, page-aligned memory that is never given back, or NULL if there is not that much.
 */
void *platform_allocate(size_t size);

/* The bytes that remain to be allocated. */
size_t platform_memory_free(void);

/* Sends the next bytes of the reports to the serial port or standard output. */
void platform_report(const char *bytes, size_t length);

/* Takes the oldest input, if there is any. It gives no repeats. */
bool platform_poll(tsr_input *input);

/* The screen's pixels now hold a whole frame, which is to be shown. */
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
