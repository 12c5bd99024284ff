#include "console.h"

#include "arch/x86_64/serial.h"
#include "arch/x86_64/video.h"
#include "core/base.h"

#define MAX_ROWS 64
#define TAB_WIDTH 8

static char lines[MAX_ROWS][VIDEO_MAX_COLUMNS];
static uint32_t lengths[MAX_ROWS];
static uint32_t row, column;
static uint32_t first_stale, end_stale = MAX_ROWS; /* At first the screen has the kernel's lines. */

/* Video memory is never read, so scrolling redraws every line. Hence half a screen at a time. */
static void start_line(uint32_t rows)
{
    column = 0;
    if (++row < rows)
        return;
    row = rows / 2;
    memmove(lines, lines[rows - row], row * sizeof lines[0]);
    memmove(lengths, &lengths[rows - row], row * sizeof lengths[0]);
    memset(&lengths[row], 0, (rows - row) * sizeof lengths[0]);
    first_stale = 0;
    end_stale = rows;
}

/* The font is ASCII, and any other character is one box. */
static void put(char character, uint32_t rows)
{
    if (character == '\n' || (column == video_columns() && character != '\r'))
        start_line(rows);
    if (character == '\r')
        column = 0;
    if (character == '\n' || character == '\r' || (character & 0xc0) == 0x80)
        return;
    do {
        lines[row][column++] = character == '\t' ? ' ' : character;
    } while (character == '\t' && column % TAB_WIDTH && column < video_columns());
    lengths[row] = MAX(lengths[row], column);
    end_stale = MAX(end_stale, row + 1);
}

void console_write(const char *bytes, size_t size)
{
    serial_write(bytes, size);
    uint32_t rows = MIN(video_rows(), MAX_ROWS);
    if (video_has_picture() || rows == 0 || video_columns() == 0)
        return;
    for (size_t i = 0; i < size; i++)
        put(bytes[i], rows);
    for (uint32_t stale = first_stale; stale < MIN(end_stale, rows); stale++)
        video_put_line(stale, TONE_PLAIN, lines[stale], lengths[stale]);
    video_flush();
    first_stale = end_stale = row;
}
