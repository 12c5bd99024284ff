/* After the last frame: turning the machine off, restarting it, or holding the picture. */
#include "clock.h"
#include "keyboard.h"
#include "machine.h"
#include "serial.h"
#include "video.h"
#include "x86.h"

enum {
    PM1_SCI_EN = 1 << 0,
    PM1_SLP_TYP_SHIFT = 10,
    PM1_SLP_TYP = 7 << 10,
    PM1_SLP_EN = 1 << 13
};
enum {
    RST_CNT = 0xcf9,
    RST_CNT_SYS_RST = 0x02,
    RST_CNT_RST_CPU = 0x04
};

#define TIME_TO_ACT (500 * MILLISECOND)

/* Always 16 bits at once: VirtualBox treats a byte as an error. */
static void enter_sleep_state(uint16_t control, uint8_t type)
{
    if (!control)
        return;
    uint16_t value = (in16(control) & ~(PM1_SLP_TYP | PM1_SLP_EN)) | type << PM1_SLP_TYP_SHIFT;
    out16(control, value);
    out16(control, value | PM1_SLP_EN);
}

/* It returns if the machine stays on. */
static void power_off(const acpi_info *acpi)
{
    if (!acpi->has_s5 || !acpi->pm1a_control)
        return;

    /* Some chipsets ignore the request until firmware has handed the registers over. */
    if (acpi->smi_command && acpi->acpi_enable && !(in16(acpi->pm1a_control) & PM1_SCI_EN)) {
        out8(acpi->smi_command, acpi->acpi_enable);
        WAIT_UNTIL(in16(acpi->pm1a_control) & PM1_SCI_EN, TIME_TO_ACT);
    }
    enter_sleep_state(acpi->pm1a_control, acpi->s5_type_a);
    enter_sleep_state(acpi->pm1b_control, acpi->s5_type_b);
    clock_delay(4 * TIME_TO_ACT);
}

static _Noreturn void reboot(const acpi_info *acpi)
{
    disable_interrupts();
    if (acpi->reset_register) {
        out8(acpi->reset_register, acpi->reset_value);
        clock_delay(TIME_TO_ACT);
    }

    keyboard_pulse_reset();
    clock_delay(TIME_TO_ACT);

    out8(RST_CNT, RST_CNT_SYS_RST);
    out8(RST_CNT, RST_CNT_SYS_RST | RST_CNT_RST_CPU);
    clock_delay(TIME_TO_ACT);

    /* A triple fault comes last, because VirtualBox answers one by stopping the VM. */
    descriptor_table no_idt = {0};
    __asm__ volatile("lidt %0; int3" : : "m"(no_idt));
    halt_forever();
}

static void wait_for_escape(void)
{
    if (!machine.has_keyboard)
        halt_forever();
    for (platform_input input; !platform_poll(&input) || input.key != KEY_ESCAPE;)
        platform_idle_until(UINT64_MAX);
}

void platform_finish(platform_exit how, const tsr_surface *picture)
{
    if (picture && !machine.screen.pixels)
        video_print(TONE_PLAIN, "the last frame is done, and its report is on the serial port");
    serial_flush();
    if (how == EXIT_POWEROFF) {
        power_off(&machine_acpi);
        notice("ACPI cannot turn this machine off; it is safe to cut the power");
    }
    if (how != EXIT_REBOOT)
        wait_for_escape();
    reboot(&machine_acpi);
}
