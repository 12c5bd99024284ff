#include "keyboard.h"

#include "clock.h"
#include "pure/scancodes.h"
#include "x86.h"

enum {
    I8042_DATA = 0x60,
    I8042_STATUS = 0x64,
    I8042_COMMAND = 0x64
};
enum {
    STATUS_OUTPUT_FULL = 0x01,
    STATUS_INPUT_FULL = 0x02,
    STATUS_FROM_MOUSE = 0x20
};
enum {
    STATUS_ABSENT = 0xff
};

enum {
    COMMAND_READ_CONFIGURATION = 0x20,
    COMMAND_WRITE_CONFIGURATION = 0x60,
    COMMAND_DISABLE_MOUSE = 0xa7,
    COMMAND_DISABLE_KEYBOARD = 0xad,
    COMMAND_PULSE_RESET = 0xfe,
};
enum {
    CONFIGURATION_IRQS = 0x03,
    CONFIGURATION_KEYBOARD_OFF = 0x10,
    CONFIGURATION_SET_1 = 0x40
};
enum {
    KEYBOARD_ENABLE_SCANNING = 0xf4
};

#define TIMEOUT (50 * MILLISECOND)
#define MAX_BACKLOG 64 /* Bytes. A controller that offers more than this is stuck. */

static bool present;
static scancode_decoder decoder;

static bool has_output(void)
{
    return in8(I8042_STATUS) & STATUS_OUTPUT_FULL;
}

static bool send(uint16_t port, uint8_t byte)
{
    if (!WAIT_UNTIL(!(in8(I8042_STATUS) & STATUS_INPUT_FULL), TIMEOUT))
        return false;
    out8(port, byte);
    return true;
}

bool keyboard_init(void)
{
    /* The devices are stopped first, or a key could be taken for the controller's answer. */
    if (in8(I8042_STATUS) == STATUS_ABSENT || !send(I8042_COMMAND, COMMAND_DISABLE_KEYBOARD) ||
        !send(I8042_COMMAND, COMMAND_DISABLE_MOUSE))
        return false;
    for (int i = 0; i < MAX_BACKLOG && has_output(); i++)
        in8(I8042_DATA);
    if (!send(I8042_COMMAND, COMMAND_READ_CONFIGURATION) || !WAIT_UNTIL(has_output(), TIMEOUT))
        return false;

    uint8_t configuration = in8(I8042_DATA) | CONFIGURATION_SET_1;
    configuration &= ~(CONFIGURATION_IRQS | CONFIGURATION_KEYBOARD_OFF);
    present = send(I8042_COMMAND, COMMAND_WRITE_CONFIGURATION) && send(I8042_DATA, configuration) &&
              send(I8042_DATA, KEYBOARD_ENABLE_SCANNING);
    return present;
}

bool platform_poll(platform_input *input)
{
    for (int i = 0; present && i < MAX_BACKLOG; i++) {
        uint8_t status = in8(I8042_STATUS);
        if (!(status & STATUS_OUTPUT_FULL))
            break;
        uint8_t byte = in8(I8042_DATA);
        int key = status & STATUS_FROM_MOUSE ? 0 : scancode_decode(&decoder, byte);
        if (key) {
            *input = (platform_input){.kind = INPUT_KEY, .key = key};
            return true;
        }
    }
    return false;
}

void keyboard_pulse_reset(void)
{
    send(I8042_COMMAND, COMMAND_PULSE_RESET);
}
