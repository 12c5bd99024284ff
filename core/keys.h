/* The keys and mouse buttons, and sets of them. */
#ifndef CORE_KEYS_H
#define CORE_KEYS_H

#include <stdbool.h>
#include <stdint.h>

/* A key is the ASCII character that it types without Shift, or one of these. 0 is no key. */
enum {
    KEY_ESCAPE = 27,
    KEY_DELETE = 127,
    KEY_UP,
    KEY_DOWN,
    KEY_LEFT,
    KEY_RIGHT,
    KEY_PAGE_UP,
    KEY_PAGE_DOWN,
    KEY_HOME,
    KEY_END,
    KEY_INSERT,
    KEY_F1,
    KEY_F12 = KEY_F1 + 11,
    KEY_SHIFT,
    KEY_CONTROL,
    KEY_ALT,
    BUTTON_LEFT,
    BUTTON_RIGHT,
    BUTTON_MIDDLE,
    KEY_COUNT,
};

/* All zero is the empty set. */
typedef struct key_set {
    uint64_t words[(KEY_COUNT + 63) / 64];
} key_set;

static inline bool key_set_has(const key_set *keys, int key)
{
    return keys->words[key / 64] >> key % 64 & 1;
}

static inline void key_set_put(key_set *keys, int key, bool member)
{
    uint64_t bit = (uint64_t)(key != 0) << key % 64;
    keys->words[key / 64] = member ? keys->words[key / 64] | bit : keys->words[key / 64] & ~bit;
}

#endif
