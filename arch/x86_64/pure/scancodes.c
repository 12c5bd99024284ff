#include "scancodes.h"

#include "core/platform.h"

enum {
    PREFIX_EXTENDED = 0xe0,
    RELEASED = 0x80,
    LEFT_SHIFT = 0x2a,
    RIGHT_SHIFT = 0x36
};

/* Indexed by scan code. Letters stay lower-case with Shift. */
static const char plain[] =
    "\0\0331234567890-=\b\tqwertyuiop[]\n\0asdfghjkl;'`\0\\zxcvbnm,./\0*\0 ";
static const char shifted[] =
    "\0\033!@#$%^&*()_+\b\tqwertyuiop{}\n\0asdfghjkl:\"~\0|zxcvbnm<>?\0*\0 ";

/* The cursor keys have the keypad's codes, after a prefix, so both work. */
static const int special[RELEASED] = {
    [0x3b] = KEY_F1, [0x48] = KEY_UP,   [0x49] = KEY_PAGE_UP,
    [0x4a] = '-',    [0x4b] = KEY_LEFT, [0x4d] = KEY_RIGHT,
    [0x4e] = '+',    [0x50] = KEY_DOWN, [0x51] = KEY_PAGE_DOWN,
};

int scancode_decode(scancode_decoder *decoder, uint8_t byte)
{
    bool extended = decoder->extended;
    decoder->extended = byte == PREFIX_EXTENDED;

    uint8_t code = byte & ~RELEASED;
    if (!extended && (code == LEFT_SHIFT || code == RIGHT_SHIFT))
        decoder->shifted = !(byte & RELEASED);
    if (byte & RELEASED)
        return 0;
    if (extended || code >= sizeof plain)
        return special[code];
    return decoder->shifted ? shifted[code] : plain[code];
}
