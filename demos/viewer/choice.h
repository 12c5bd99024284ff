/* One of a model's animations, cameras or variants, as an option names it. */
#ifndef DEMOS_VIEWER_CHOICE_H
#define DEMOS_VIEWER_CHOICE_H

#include <tessera/pose.h>

#include "core/text.h"

typedef struct choice {
    const char *option;
    uint32_t count;
    const char *(*name_of)(uint32_t index);
    uint32_t chosen; /* TSR_AT_REST: off. */
} choice;

/* Takes a number, a name or "off", and fails at anything else. Empty text changes nothing. */
void choice_read(choice *list, const char *given);

/* To the next one, then off, and then to the first. */
void choice_step(choice *list);

/* Adds the chosen one's number and name, or "off". */
void choice_print(const choice *list, text *out);

#endif
