/*
 * Linked into a real demo with `ld --wrap`, this brings about what no emulator offers. Its options
 * begin with `test-`, and the demo never sees them.
 */
#include "arch/x86_64/cpu.h"
#include "arch/x86_64/interrupts.h"
#include "arch/x86_64/lapic.h"
#include "arch/x86_64/machine.h"
#include "arch/x86_64/pure/multiboot2.h"
#include "arch/x86_64/vector_numbers.h"
#include "core/option_parser.h"
#include "core/report.h"

#define WRAP(name) extern __typeof__(name) __real_##name, __wrap_##name

WRAP(multiboot2_parse);
WRAP(cpu_core_kind);
WRAP(lapic_send);
WRAP(interrupts_acknowledge);
WRAP(platform_start_cpus);
WRAP(platform_finish);

enum {
    IPI_KIND = 0xff00,
    VECTOR_STRAY = 0x77
};

static uint32_t pitch, bits, size[2];
static bool red_first, storm;
static uint32_t late_id, efficient_ids;

static const option options[] = {
    {.name = "test-pitch", .kind = OPTION_INTEGER, .value = &pitch, .max = UINT16_MAX},
    {.name = "test-bits", .kind = OPTION_LISTED, .value = &bits, .choices = "24 32"},
    {.name = "test-size", .kind = OPTION_SIZE, .value = size, .max = TSR_MAX_SIZE},
    {.name = "test-red-first", .kind = OPTION_SWITCH, .value = &red_first},
    {.name = "test-storm", .kind = OPTION_SWITCH, .value = &storm},
    {.name = "test-late", .kind = OPTION_INTEGER, .value = &late_id, .max = UINT8_MAX},
    {.name = "test-efficient", .kind = OPTION_INTEGER, .value = &efficient_ids, .max = UINT32_MAX},
    {0},
};

static void take_options(char *line)
{
    char ignored[1];
    text errors = text_in(ignored, sizeof ignored);
    option_parse((const option *const[]){options, NULL}, line, &errors);
    for (bool ours = false; *line; line++) {
        ours = *line != ' ' && (ours || memcmp(line, "test-", 5) == 0);
        if (ours)
            *line = ' ';
    }
}

/* Claims another layout for the same video memory. */
const char *__wrap_multiboot2_parse(byte_view bytes, boot_info *info)
{
    const char *problem = __real_multiboot2_parse(bytes, info);
    take_options(info->command_line);
    if (pitch) {
        tsr_format format = {bits / 8, {red_first ? 0 : 16, 8}, {8, 8}, {red_first ? 16 : 0, 8}};
        info->screen = (boot_screen){
            SCREEN_PIXELS, info->screen.address, pitch, size[0], size[1], bits, format};
    }
    return problem;
}

/* ---- A hybrid processor, with a bit for the APIC id of each efficiency core ---- */

cpu_kind __wrap_cpu_core_kind(void)
{
    if (!efficient_ids)
        return __real_cpu_core_kind();
    return efficient_ids >> lapic_id() & 1 ? CPU_EFFICIENCY : CPU_PERFORMANCE;
}

/* ---- A CPU whose start-up IPI comes after it was given up ---- */

static uint32_t withheld_startup;

void __wrap_lapic_send(uint32_t apic_id, uint32_t command)
{
    if (late_id && apic_id == late_id && (command & IPI_KIND) == IPI_STARTUP)
        withheld_startup = command;
    else
        __real_lapic_send(apic_id, command);
}

/* ---- A storm of interrupts, from the last CPU, which the demo is not given ---- */

static void (*demo_worker)(uint32_t cpu);
static uint32_t demo_cpus;
static atomic_uint interrupts_taken;

static void work_or_storm(uint32_t number)
{
    static const uint8_t vectors[] = {VECTOR_WAKE,    VECTOR_TIMER,    VECTOR_STRAY,
                                      VECTOR_PIC + 7, VECTOR_PIC + 15, VECTOR_SPURIOUS};
    if (number < demo_cpus)
        demo_worker(number);
    for (uint32_t i = 0;; i++) {
        __real_lapic_send(cpus[i % demo_cpus]->apic_id,
                          IPI_FIXED | vectors[i / demo_cpus % sizeof vectors]);
        for (uint64_t until = platform_nanoseconds() + 20000; platform_nanoseconds() < until;)
            continue; /* Or the demo would never get its turn. */
    }
}

/* Each brings the three kinds of spurious interrupt with it, which no controller has in service. */
__attribute__((target("general-regs-only"))) void __wrap_interrupts_acknowledge(uint8_t vector)
{
    __real_interrupts_acknowledge(vector);
    if (storm && vector == VECTOR_STRAY) {
        /* Or they would start at the top of the stack that this one is using. */
        this_cpu()->tss.ist[IST_INTERRUPT - 1] -= INTERRUPT_STACK_SIZE / 2;
        __asm__ volatile("int %0; int %1; int %2"
                         :
                         : "i"(VECTOR_PIC + 7), "i"(VECTOR_PIC + 15), "i"(VECTOR_SPURIOUS)
                         : "memory");
        this_cpu()->tss.ist[IST_INTERRUPT - 1] += INTERRUPT_STACK_SIZE / 2;
        interrupts_taken++;
    }
}

uint32_t __wrap_platform_start_cpus(uint32_t limit, void (*worker)(uint32_t cpu))
{
    demo_worker = worker;
    demo_cpus = storm ? machine.cpus_found - 1 : PLATFORM_MAX_CPUS;
    uint32_t running = __real_platform_start_cpus(limit, work_or_storm) - storm;
    if (withheld_startup)
        __real_lapic_send(late_id, withheld_startup);
    return running;
}

void __wrap_platform_finish(platform_exit how, const tsr_surface *picture)
{
    extern atomic_uint smp_next_seat;
    report line;
    report_begin(&line, "meddled");
    report_integer(&line, "interrupts", interrupts_taken);
    report_integer(&line, "arrivals", smp_next_seat);
    report_end(&line);
    __real_platform_finish(how, picture);
}
