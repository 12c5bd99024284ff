/* The boot CPU's way from long mode to the program. */
#include "boost.h"
#include "clock.h"
#include "core/fail.h"
#include "core/report.h"
#include "core/scene_options.h"
#include "idt.h"
#include "interrupts.h"
#include "lapic.h"
#include "machine.h"
#include "paging.h"
#include "power.h"
#include "ps2.h"
#include "roster.h"
#include "serial.h"
#include "smp.h"
#include "usb/usb.h"
#include "video.h"
#include "x86.h"

static cpu_state boot_cpu;
static boot_info boot;

/* USB comes first: until the firmware gives it up, it may pose as a PS/2 keyboard. */
static void find_input_devices(const scene_options *options)
{
    bool on_screen = machine.screen.pixels;
    input_queue_init(&roster_input, on_screen ? machine.screen.width : options->size[0],
                     on_screen ? machine.screen.height : options->size[1]);
    if (options->usb)
        usb_init();
    ps2_init();
}

static void find_model(void)
{
    if (!boot.has_module)
        return;
    machine.model_size = boot.module.end - boot.module.start;
    machine.model = paging_map_module(boot.module);
    if (!machine.model)
        fail("not enough memory: the model needs %zu KiB and %zu KiB is available",
             machine.model_size / 1024, platform_memory_free() / 1024);
}

static void report_machine(clock_rate clock, const char *boost)
{
    report line;
    report_begin(&line, "machine");
    report_text(&line, "cpu", machine.cpu_name);
    report_flag(&line, "hypervisor", machine.has_hypervisor);
    report_text(&line, "clock", clock.source ? clock.source : "none");
    report_integer(&line, "clock_hz", clock.hertz);
    report_text(&line, "boost", boost);
    report_integer(&line, "memory_free", platform_memory_free());
    report_flag(&line, "keyboard", machine.has_keyboard);
    report_flag(&line, "mouse", machine.has_mouse);
    report_end(&line);
}

/* The gravest come last, because the HUD shows the latest. */
static void name_what_is_missing(clock_rate clock)
{
    roster_check_keyboard();
    if (!clock.source)
        notice("no timer works: times are a guess");
    if (!machine_acpi.has_tables)
        notice("no ACPI tables: only one CPU runs");
    else if (!machine_acpi.has_madt)
        notice("ACPI lists no CPUs, so only one runs: in a VM, enable the I/O APIC");
    if (!memory_map_contains(&boot.ram, (uintptr_t)image_start, image_end - image_start))
        notice("the kernel was loaded over memory that the firmware reserves");
    if (!machine.screen.pixels)
        notice("%s: drawing off screen, with reports on the serial port",
               boot.screen.kind == SCREEN_TEXT ? "the screen is in text mode"
                                               : "there is no usable framebuffer");
}

/* Called by boot.S, with interrupts off and the first 4 GiB mapped one to one. */
_Noreturn void kernel_main(uint32_t magic, const uint32_t *information)
{
    /* First, the means to report a fault. */
    boot_cpu.stack_guard = boot_stack_guard;
    cpus[0] = &boot_cpu;
    interrupts_init();
    idt_build();
    idt_load();
    cpu_init(&boot_cpu);
    serial_init();
    if (magic != MULTIBOOT2_BOOTLOADER_MAGIC)
        fail("the kernel was not started by a Multiboot2 boot loader");

    const char *problem =
        multiboot2_parse((byte_view){(const uint8_t *)information, *information}, &boot);
    scene_options options = scene_options_preview(boot.command_line);
    fail_set_exit(options.exit);
    paging_init(&boot);
    machine.screen = video_init(&boot.screen, options.flip);
    machine.screen_bits = machine.screen.pixels ? boot.screen.bits : 0;
    video_print(TONE_PLAIN, "Tessera is starting");

    acpi_parse(boot.rsdp, paging_map_constant, &machine_acpi);
    power_init();
    const char *boost = options.boost ? boost_init() : "none";
    clock_rate clock = clock_init(&machine_acpi);
    find_input_devices(&options); /* Firmware code still runs in there, and may know only xAPIC. */
    lapic_init(&machine_acpi, options.x2apic);
    machine.cpus_found = smp_init(&machine_acpi);
    machine.apic = lapic_mode_name();
    machine.has_hypervisor = cpuid(1).ecx & CPUID_1_ECX_HYPERVISOR;
    machine.emulated = cpu_is_emulated();
    machine.cpu_name = cpu_brand();
    if (problem)
        fail("%s", problem);
    if (!paging_build_heap())
        fail("not enough memory: the program's variables need %zu MiB in one piece",
             (size_t)(program_bss_end - program_bss_start) >> 20);
    find_model();

    report_machine(clock, boost);
    name_what_is_missing(clock);
    enable_interrupts();
    program_main(boot.command_line);
}
