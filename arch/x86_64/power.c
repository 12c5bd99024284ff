#include "power.h"

#include "clock.h"
#include "machine.h"
#include "paging.h"
#include "ps2.h"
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
    SLEEP_CONTROL_SLP_TYP_SHIFT = 2,
    SLEEP_CONTROL_SLP_EN = 1 << 5
};
enum {
    RST_CNT = 0xcf9,
    RST_CNT_SYS_RST = 0x02,
    RST_CNT_RST_CPU = 0x04
};

#define TIME_TO_ACT (500 * MILLISECOND)

/* One or neither of the two is set. */
typedef struct byte_register {
    volatile uint8_t *memory;
    uint16_t port;
} byte_register;

static byte_register sleep_control, reset_register;

static byte_register map_register(acpi_register where)
{
    return where.in_memory ? (byte_register){.memory = paging_map_device(where.address, 1)}
                           : (byte_register){.port = where.address};
}

void power_init(void)
{
    sleep_control = map_register(machine_acpi.sleep_control);
    reset_register = map_register(machine_acpi.reset_register);
}

/* Gives it time to take effect, if it exists. */
static void write_register(byte_register target, uint8_t value)
{
    if (target.memory)
        *target.memory = value;
    else if (target.port)
        out8(target.port, value);
    else
        return;
    clock_delay(TIME_TO_ACT);
}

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
    if (!acpi->has_s5)
        return;
    write_register(sleep_control,
                   acpi->s5_type_a << SLEEP_CONTROL_SLP_TYP_SHIFT | SLEEP_CONTROL_SLP_EN);
    if (!acpi->pm1a_control)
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
    write_register(reset_register, acpi->reset_value);

    ps2_pulse_reset();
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
    for (tsr_input input;;) {
        if (!platform_poll(&input))
            platform_idle_until(UINT64_MAX);
        else if (input.kind == TSR_INPUT_PRESS && input.key == TSR_KEY_ESCAPE)
            return;
    }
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
