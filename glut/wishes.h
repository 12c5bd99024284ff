/* What a program asks for before it makes a window. */
#ifndef GLUT_WISHES_H
#define GLUT_WISHES_H

#include <stdbool.h>

typedef struct glut_wishes {
    bool initialised;
    int x, y; /* Negative: anywhere. */
    int width, height;
    unsigned mode;
    char unmet_word[32]; /* The first in a display string that no window can satisfy, or empty. */
    int major_version, minor_version, context_flags, context_profile;
} glut_wishes;

extern glut_wishes wishes;

/* In words, what a window made now would have to lack. NULL: nothing. */
const char *wishes_unmet(void);

#endif
