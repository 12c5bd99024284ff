/* The screen that the boot loader set up, and the kernel's own few lines on it. */
#ifndef ARCH_VIDEO_H
#define ARCH_VIDEO_H

#include "pure/multiboot2.h"

/* Maps it, uncached. The surface has no pixels in text mode, or with no screen. */
tsr_surface video_init(const boot_screen *given, bool may_flip);

/* For a screen with pixels. Each returns the page that the next frame goes to. */
tsr_surface video_prepare(bool write_combining);
tsr_surface video_show(void);

/* Whether that is one of two, and hidden until video_show. */
bool video_flips(void);

/* Any CPU: makes sure that its stores have reached video memory. */
void video_flush(void);

typedef enum video_tone {
    TONE_PLAIN,
    TONE_ALARM
} video_tone;

/* Adds a paragraph below the last one, over whatever is there. It never reads video memory. */
void video_print(video_tone tone, const char *paragraph);

/* The characters that fit, and one of those lines, which is drawn over whatever is there. */
#define VIDEO_MAX_COLUMNS 160
uint32_t video_columns(void);
uint32_t video_rows(void);
void video_put_line(uint32_t row, video_tone tone, const char *line, size_t length);

/* Whether a frame has been shown. */
bool video_has_picture(void);

/* The next paragraph goes at the top. */
void video_rewind(void);

#endif
