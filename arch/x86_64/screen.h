/* The screen that the boot loader set up, and the kernel's own few lines on it. */
#ifndef ARCH_SCREEN_H
#define ARCH_SCREEN_H

#include "pure/multiboot2.h"

/* Maps it, uncached. The surface has no pixels in text mode, or with no screen. */
tsr_surface screen_init(const boot_screen *mode);

typedef enum screen_tone {
    TONE_PLAIN,
    TONE_ALARM
} screen_tone;

/* Adds a paragraph below the last one, over whatever is there. It never reads video memory. */
void screen_print(screen_tone tone, const char *paragraph);

/* The next paragraph goes at the top. */
void screen_rewind(void);

#endif
