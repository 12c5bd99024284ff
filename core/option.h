/* A table-driven parser of `name=value` words. It is pure, and writes only where the tables say. */
#ifndef CORE_OPTION_H
#define CORE_OPTION_H

#include <stdint.h>

#include "core/text.h"

/* Each kind names the type that `value` points to. */
typedef enum option_kind {
    OPTION_SWITCH,  /* bool: on or off. */
    OPTION_CHOICE,  /* uint32_t or an enum: the word's position in `choices`. */
    OPTION_LISTED,  /* uint32_t: one of the numbers in `choices`. */
    OPTION_INTEGER, /* uint32_t, from `min` to `max`. */
    OPTION_BYTES,   /* size_t, from `min` to `max`, with K or M if wanted. */
    OPTION_NUMBER,  /* double, from `min` to `max`. */
    OPTION_POINT,   /* double[3]: X,Y,Z, each from `min` to `max`. */
    OPTION_SIZE,    /* uint32_t[2]: WxH, each from `min` to `max`. */
    OPTION_TEXT,    /* char[max]: percent-encoded, and cut short if it is longer. */
} option_kind;

/* A table of these ends with one that has no name. */
typedef struct option {
    const char *name;
    option_kind kind;
    void *value;
    const char *choices; /* Separated by spaces. */
    double min, max;

    /* Optional, for the first three kinds: a key that steps through the values, and its help. */
    int key;
    const char *help;

    bool internal; /* For the launcher's own use, so no message offers it. */
} option;

/*
 * Applies every good word of `line`, later ones winning. Returns false if any was bad, and adds to
 * `error` what was wrong with the first and what is allowed. `tables` ends with NULL.
 */
bool option_parse(const option *const tables[], const char *line, text *error);

/* For the first three kinds: moves to the next value, and adds the present one to a string. */
void option_step(const option *entry);
void option_print(const option *entry, text *out);

#endif
