#include "ps2_codes.h"

enum {
    PREFIX_EXTENDED = 0xe0,
    PREFIX_PAUSE = 0xe1,
    RELEASED = 0x80,
    CODE_ENTER = 0x1c,
    CODE_SLASH = 0x35,
    CODE_F1 = 0x3b,
    CODE_F10 = 0x44,
};

/* The first byte of a mouse's packet. The buttons are its lowest three bits. */
enum {
    PACKET_ALWAYS_SET = 1 << 3,
    PACKET_X_NEGATIVE = 1 << 4,
    PACKET_Y_NEGATIVE = 1 << 5,
};

/* Both are indexed by scan code. */
static const char typed[] =
    "\0\0331234567890-=\b\tqwertyuiop[]\n\0asdfghjkl;'`\0\\zxcvbnm,./\0*\0 ";

/* The cursor keys have the keypad's codes, after a prefix, so both work. */
static const uint8_t named[RELEASED] = {
    [0x1d] = TSR_KEY_CONTROL,
    [0x2a] = TSR_KEY_SHIFT,
    [0x36] = TSR_KEY_SHIFT,
    [0x38] = TSR_KEY_ALT,
    [0x47] = TSR_KEY_HOME,
    [0x48] = TSR_KEY_UP,
    [0x49] = TSR_KEY_PAGE_UP,
    [0x4a] = '-',
    [0x4b] = TSR_KEY_LEFT,
    [0x4d] = TSR_KEY_RIGHT,
    [0x4e] = '+',
    [0x4f] = TSR_KEY_END,
    [0x50] = TSR_KEY_DOWN,
    [0x51] = TSR_KEY_PAGE_DOWN,
    [0x52] = TSR_KEY_INSERT,
    [0x53] = TSR_KEY_DELETE,
    [0x57] = TSR_KEY_F12 - 1,
    [0x58] = TSR_KEY_F12,
};

static int key_of(uint8_t code, bool extended)
{
    /* With Num Lock on, a keyboard wraps the cursor keys in Shift codes that nobody pressed. */
    if (named[code])
        return extended && named[code] == TSR_KEY_SHIFT ? 0 : named[code];
    if (extended && code != CODE_ENTER && code != CODE_SLASH)
        return 0;
    if (code >= CODE_F1 && code <= CODE_F10)
        return TSR_KEY_F1 + code - CODE_F1;
    return code < sizeof typed ? typed[code] : 0;
}

void ps2_decode_key(ps2_keyboard *keyboard, uint8_t byte, key_set *keys)
{
    bool extended = keyboard->extended;
    keyboard->extended = byte == PREFIX_EXTENDED;
    if (byte == PREFIX_PAUSE)
        keyboard->skipped = 2;
    else if (keyboard->skipped)
        keyboard->skipped--;
    else
        key_set_put(keys, key_of(byte & ~RELEASED, extended), !(byte & RELEASED));
}

bool ps2_decode_mouse(ps2_mouse *mouse, uint8_t byte, key_set *buttons, pointer_motion *motion)
{
    /* This one bit is all there is to find the start of a packet by, after a lost byte. */
    if (mouse->length == 0 && !(byte & PACKET_ALWAYS_SET))
        return false;
    mouse->packet[mouse->length++] = byte;
    if (mouse->length < 3 + mouse->has_wheel)
        return false;
    mouse->length = 0;

    const uint8_t *packet = mouse->packet;
    for (int button = 0; button < 3; button++)
        key_set_put(buttons, TSR_BUTTON_LEFT + button, packet[0] >> button & 1);

    /* Its y counts upwards, and its wheel towards the user. */
    *motion = (pointer_motion){
        .x = packet[1] - (packet[0] & PACKET_X_NEGATIVE ? 256 : 0),
        .y = (packet[0] & PACKET_Y_NEGATIVE ? 256 : 0) - packet[2],
        .wheel = -(int8_t)packet[3],
    };
    return true;
}
