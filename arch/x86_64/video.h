/* The screen that the boot loader set up, and the kernel's own few lines on it. */
#ifndef ARCH_VIDEO_H
#define ARCH_VIDEO_H

#include "pure/multiboot2.h"

/* Maps it, uncached. The surface has no pixels in text mode, or with no screen. */
tsr_surface video_init(const boot_screen *given);

typedef enum video_tone {
    TONE_PLAIN,
    TONE_ALARM
} video_tone;

/* Adds a paragraph below the last one, over whatever is there. It never reads video memory. */
void video_print(video_tone tone, const char *paragraph);

/* The next paragraph goes at the top. */
void video_rewind(void);

#endif
