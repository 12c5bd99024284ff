/* Sets of keys and mouse buttons. */
#ifndef CORE_KEYS_H
#define CORE_KEYS_H

#include <stdbool.h>
#include <stdint.h>

#include <tessera/input.h>

/* All zero is the empty set. */
typedef struct key_set {
    uint64_t words[(TSR_KEY_COUNT + 63) / 64];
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
