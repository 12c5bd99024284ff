/* Keys, mouse buttons, and what happens to them. Include app.h. */
#ifndef TESSERA_INPUT_H
#define TESSERA_INPUT_H

/* A key is the ASCII character that it types without Shift, or one of these. Enter is '\n'. */
enum {
    TSR_KEY_ESCAPE = 27,
    TSR_KEY_DELETE = 127,
    TSR_KEY_UP,
    TSR_KEY_DOWN,
    TSR_KEY_LEFT,
    TSR_KEY_RIGHT,
    TSR_KEY_PAGE_UP,
    TSR_KEY_PAGE_DOWN,
    TSR_KEY_HOME,
    TSR_KEY_END,
    TSR_KEY_INSERT,
    TSR_KEY_F1,
    TSR_KEY_F12 = TSR_KEY_F1 + 11,
    TSR_KEY_SHIFT,
    TSR_KEY_CONTROL,
    TSR_KEY_ALT,
    TSR_BUTTON_LEFT,
    TSR_BUTTON_RIGHT,
    TSR_BUTTON_MIDDLE,
    TSR_KEY_COUNT,
};

typedef enum tsr_input_kind {
    TSR_INPUT_PRESS,   /* Of `key`, which may be a mouse button. */
    TSR_INPUT_RELEASE, /* Every press gets one, even if its device is unplugged. */
    TSR_INPUT_REPEAT,  /* The key is still down. */
    TSR_INPUT_MOVE,    /* The pointer is at x, y on the screen. The mouse went dx, dy pixels. */
    TSR_INPUT_WHEEL,   /* dy notches, away from the user. */
    TSR_INPUT_QUIT,    /* The window was closed. */
} tsr_input_kind;

typedef struct tsr_input {
    tsr_input_kind kind;
    int key, x, y, dx, dy;
} tsr_input;

#endif
