#include "ps2.h"

#include "clock.h"
#include "pure/ps2_codes.h"
#include "roster.h"
#include "x86.h"

enum {
    I8042_DATA = 0x60,
    I8042_STATUS = 0x64,
    I8042_COMMAND = 0x64
};
enum {
    STATUS_OUTPUT_FULL = 0x01,
    STATUS_INPUT_FULL = 0x02,
    STATUS_FROM_MOUSE = 0x20,
    STATUS_ABSENT = 0xff
};
enum {
    COMMAND_READ_CONFIGURATION = 0x20,
    COMMAND_WRITE_CONFIGURATION = 0x60,
    COMMAND_DISABLE_MOUSE = 0xa7,
    COMMAND_DISABLE_KEYBOARD = 0xad,
    COMMAND_WRITE_TO_MOUSE = 0xd4,
    COMMAND_PULSE_RESET = 0xfe,
};
enum {
    CONFIGURATION_IRQS = 0x03,
    CONFIGURATION_KEYBOARD_OFF = 0x10,
    CONFIGURATION_MOUSE_OFF = 0x20,
    CONFIGURATION_SET_1 = 0x40
};
enum {
    DEVICE_IDENTIFY = 0xf2,
    DEVICE_SET_SAMPLE_RATE = 0xf3,
    DEVICE_ENABLE = 0xf4,
    DEVICE_DISABLE = 0xf5,
    DEVICE_ACKNOWLEDGE = 0xfa,
    DEVICE_RESEND = 0xfe, /* Also the controller's own answer when nothing is plugged in. */
    IDENTITY_WHEEL_MOUSE = 3,
};

#define TIMEOUT (50 * MILLISECOND)
#define BYTE_TIME (2 * MILLISECOND) /* On the wire. */
#define MAX_BACKLOG 64              /* Bytes. A controller that offers more than this is stuck. */

typedef enum ps2_port {
    KEYBOARD,
    MOUSE,
} ps2_port;

static bool has_controller, works[2];
static key_set held[2];
static ps2_keyboard keyboard;
static ps2_mouse mouse;

static bool has_output(void)
{
    return in8(I8042_STATUS) & STATUS_OUTPUT_FULL;
}

static ps2_port sender(void)
{
    return in8(I8042_STATUS) & STATUS_FROM_MOUSE ? MOUSE : KEYBOARD;
}

static bool send(uint16_t port, uint8_t byte)
{
    if (!WAIT_UNTIL(!(in8(I8042_STATUS) & STATUS_INPUT_FULL), TIMEOUT))
        return false;
    out8(port, byte);
    return true;
}

static bool start_controller(void)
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
    configuration &= ~(CONFIGURATION_IRQS | CONFIGURATION_KEYBOARD_OFF | CONFIGURATION_MOUSE_OFF);
    return send(I8042_COMMAND, COMMAND_WRITE_CONFIGURATION) && send(I8042_DATA, configuration);
}

/* Whether the device acknowledged the byte. Keys and motion that come first are dropped. */
static bool tell(ps2_port port, uint8_t byte)
{
    if ((port == MOUSE && !send(I8042_COMMAND, COMMAND_WRITE_TO_MOUSE)) || !send(I8042_DATA, byte))
        return false;
    for (int i = 0; i < MAX_BACKLOG && WAIT_UNTIL(has_output(), TIMEOUT); i++) {
        ps2_port from = sender();
        uint8_t answer = in8(I8042_DATA);
        if (from == port && (answer == DEVICE_ACKNOWLEDGE || answer == DEVICE_RESEND))
            return answer == DEVICE_ACKNOWLEDGE;
    }
    return false;
}

/* These three sample rates in a row ask a mouse to add its wheel to each packet. */
static bool unlock_wheel(void)
{
    static const uint8_t rates[] = {200, 100, 80};
    for (size_t i = 0; i < sizeof rates; i++)
        if (!tell(MOUSE, DEVICE_SET_SAMPLE_RATE) || !tell(MOUSE, rates[i]))
            return false;
    return tell(MOUSE, DEVICE_IDENTIFY) && WAIT_UNTIL(has_output(), TIMEOUT) && sender() == MOUSE &&
           in8(I8042_DATA) == IDENTITY_WHEEL_MOUSE;
}

static void enrol(ps2_port port)
{
    if (!works[port])
        roster_add(&(roster_device){
            "ps2", {'1' + port}, .keyboard = port == KEYBOARD, .mouse = port == MOUSE});
    works[port] = true;
}

void ps2_init(void)
{
    has_controller = start_controller();
    if (!has_controller)
        return;
    tell(KEYBOARD, DEVICE_DISABLE); /* So that no key comes between the mouse's answers. */
    bool has_mouse = tell(MOUSE, DEVICE_DISABLE);
    mouse.has_wheel = has_mouse && unlock_wheel();
    if (tell(KEYBOARD, DEVICE_ENABLE))
        enrol(KEYBOARD);
    if (has_mouse && tell(MOUSE, DEVICE_ENABLE))
        enrol(MOUSE);
}

/* Returns whether more bytes belong with this one. */
static bool take_byte(ps2_port port, uint8_t byte)
{
    key_set keys = held[port];
    pointer_motion motion;
    if (port == KEYBOARD)
        ps2_decode_key(&keyboard, byte, &keys);
    else if (works[MOUSE] && ps2_decode_mouse(&mouse, byte, &keys, &motion))
        input_queue_move(&roster_input, motion);

    /* Firmware that imitates a keyboard may answer no command, and still send keys. */
    if (memcmp(&keys, &held[port], sizeof keys) != 0)
        enrol(port);
    input_queue_hold(&roster_input, &held[port], keys);
    return port == KEYBOARD ? keyboard.extended : mouse.length > 0;
}

/* The controller holds one byte. Without a wait for the rest, a packet would take four frames. */
void ps2_poll(void)
{
    static uint64_t latest_byte;
    bool unfinished = false;
    for (int i = 0; has_controller && i < MAX_BACKLOG; i++) {
        if (!WAIT_UNTIL(has_output(), unfinished ? BYTE_TIME : 0)) {
            if (platform_nanoseconds() - latest_byte > TIMEOUT)
                mouse.length = 0; /* A byte was lost, and the next one starts a packet. */
            return;
        }
        ps2_port port = sender();
        unfinished = take_byte(port, in8(I8042_DATA));
        latest_byte = platform_nanoseconds();
    }
}

void ps2_pulse_reset(void)
{
    send(I8042_COMMAND, COMMAND_PULSE_RESET);
}
