/*
 * Reads a command line of `name=value` words into variables. It knows no option by name: the caller
 * gives it tables, whose rows each hold a name, the values allowed and the variable to set. The
 * table that all scenes share is in scene_options.c, and a demo may add one of its own.
 *
 * It allocates nothing and writes only to those variables, so a kernel can use it early in boot.
 */
#ifndef CORE_OPTION_PARSER_H
#define CORE_OPTION_PARSER_H

#include <stdint.h>

#include "core/text.h"

/* How a value is written. Each comment begins with the type that the row's `value` points to. */
typedef enum option_kind {
    OPTION_SWITCH,  /* bool: on or off. */
    OPTION_CHOICE,  /* uint32_t or an enum: the word's position in `choices`. */
    OPTION_LISTED,  /* uint32_t: one of the numbers in `choices`. */
    OPTION_INTEGER, /* uint32_t, from `min` to `max`. */
    OPTION_BYTES,   /* size_t, from `min` to `max`, with K, M or G if wanted. */
    OPTION_NUMBER,  /* double, from `min` to `max`. */
    OPTION_POINT,   /* double[3]: X,Y,Z, each from `min` to `max`. */
    OPTION_SIZE,    /* uint32_t[2]: WxH, each from `min` to `max`. */
    OPTION_TEXT,    /* char[max]: percent-encoded. One that does not fit is refused. */
    OPTION_COLOR,   /* uint32_t, 0xAARRGGBB: six hex digits, white, black or transparent. */
} option_kind;

/* One row of a table. A row with no name ends the table. */
typedef struct option {
    const char *name;
    option_kind kind;
    void *value;         /* The variable to set. What it holds beforehand is the default. */
    const char *choices; /* The allowed words, separated by spaces. */
    double min, max;

    /*
     * A SWITCH, CHOICE or LISTED option may have a key, which steps through its values while the
     * demo runs. `help` is that key's label in the HUD.
     */
    int key;
    const char *help;

    bool internal; /* For the launcher's own use, so no message offers it. */

    /* A line for `--help`, with no full stop. If it is NULL, `help` is shown in its place. */
    const char *meaning;
} option;

/*
 * Sets a variable for each good word of `line`. If a name comes twice, the later value wins.
 * `tables` ends with NULL. Returns false if any word was bad, and then adds to `error` what was
 * wrong with the first such word and what is allowed in its place.
 */
bool option_parse(const option *const tables[], const char *line, text *error);

/* Moves a SWITCH, CHOICE or LISTED option to its next value, and from the last to the first. */
void option_step(const option *entry);

/* Adds the values that an option allows to `out`, in words. */
void option_print_allowed(const option *entry, text *out);

/* Adds an option's present value to `out`, as a user would write it. */
void option_print(const option *entry, text *out);

#endif
