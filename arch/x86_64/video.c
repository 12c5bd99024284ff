#include "video.h"

#include "dispi.h"
#include "paging.h"

#include <tessera/canvas.h>

enum {
    LINE_HEIGHT = TSR_GLYPH_HEIGHT + 2
};

static const struct {
    uint32_t background, foreground;
    uint16_t ega_attribute;
} tones[] = {
    [TONE_PLAIN] = {0xff202830, 0xffd0d8e0, 0x07},
    [TONE_ALARM] = {0xffa01818, 0xffffffff, 0x4f},
};

static boot_screen mode;
static uint8_t *video;
static uint32_t page_count, shown_page;
static bool has_picture;
static uint32_t scale, columns, rows, next_row;

static size_t page_size(void)
{
    return (size_t)mode.pitch * mode.height;
}

static tsr_surface page(uint32_t number)
{
    return (tsr_surface){video + number * page_size(), mode.width, mode.height, mode.pitch,
                         mode.format};
}

tsr_surface video_init(const boot_screen *given, bool may_flip)
{
    mode = *given;
    page_count = dispi_adopt(&mode) && may_flip ? 2 : 1;
    if (mode.kind != SCREEN_NONE)
        video = paging_map_screen(mode.address, page_count * page_size());
    if (!video)
        return (tsr_surface){0};

    /* About 80 columns at any size, with a margin of one on each side. */
    bool pixels = mode.kind == SCREEN_PIXELS;
    scale = mode.width < 2 * 80 * TSR_GLYPH_WIDTH ? 1 : mode.width / (80 * TSR_GLYPH_WIDTH);
    uint32_t cells = pixels ? mode.width / (scale * TSR_GLYPH_WIDTH) : mode.width;
    columns = cells > VIDEO_MAX_COLUMNS ? VIDEO_MAX_COLUMNS : cells > 2 ? cells - 2 : 0;
    rows = pixels ? mode.height / (scale * LINE_HEIGHT) : mode.height;
    return pixels ? page(0) : (tsr_surface){0};
}

uint32_t video_columns(void)
{
    return columns;
}

uint32_t video_rows(void)
{
    return rows;
}

void video_put_line(uint32_t row, video_tone tone, const char *line, size_t length)
{
    if (mode.kind == SCREEN_TEXT) {
        volatile uint16_t *cells = (volatile uint16_t *)(video + (size_t)row * mode.pitch);
        for (size_t x = 0; x < mode.width; x++) {
            uint8_t character = x >= 1 && x <= length ? line[x - 1] : ' ';
            cells[x] = tones[tone].ega_attribute << 8 | character;
        }
        return;
    }
    char copy[VIDEO_MAX_COLUMNS + 1] = {0};
    memcpy(copy, line, length);
    tsr_surface target = page(shown_page);
    int32_t y = row * scale * LINE_HEIGHT;
    tsr_fill_rect(&target, (tsr_rect){0, y, mode.width, scale * LINE_HEIGHT},
                  tones[tone].background);
    tsr_draw_text(&target, scale * TSR_GLYPH_WIDTH, y + scale, scale, tones[tone].foreground, copy);
}

/* As much as fits on a line, up to a space if there is one. */
static size_t line_length(const char *rest)
{
    size_t length = 0, last_space = 0;
    for (; rest[length] != '\0' && rest[length] != '\n'; length++) {
        if (rest[length] == ' ')
            last_space = length;
        if (length == columns)
            return last_space ? last_space : length;
    }
    return length;
}

void video_print(video_tone tone, const char *paragraph)
{
    if (columns == 0 || rows == 0)
        return;
    do {
        size_t length = line_length(paragraph);
        video_put_line(next_row++ % rows, tone, paragraph, length);
        paragraph += length + (paragraph[length] == ' ' || paragraph[length] == '\n');
    } while (*paragraph != '\0');
    video_flush();
}

void video_rewind(void)
{
    next_row = 0;
}

/* Write-combined stores wait in a buffer of the CPU that made them. */
void video_flush(void)
{
    __asm__ volatile("sfence" : : : "memory");
}

tsr_surface video_prepare(bool write_combining)
{
    if (write_combining)
        paging_combine_writes(video, mode.address, page_count * page_size());
    if (video_flips())
        memset(page(1).pixels, 0, page_size()); /* It may still hold the boot loader's menu. */
    return page(page_count - 1);
}

bool video_flips(void)
{
    return page_count == 2;
}

bool video_has_picture(void)
{
    return has_picture;
}

tsr_surface video_show(void)
{
    has_picture = true;
    video_flush();
    if (!video_flips())
        return page(0);
    shown_page = !shown_page;
    dispi_show(shown_page * mode.height);
    return page(!shown_page);
}
