/*
 * The first serial port, at 115200 baud, 8N1. Without one, output is dropped. platform_report is
 * here too.
 */
#ifndef ARCH_SERIAL_H
#define ARCH_SERIAL_H

#include <stdbool.h>
#include <stddef.h>

void serial_init(void);

/* One CPU at a time: the boot CPU, or the one that panics. */
void serial_write(const char *bytes, size_t size);

/* Ends a line that was cut short, so that the next report stands on its own. */
void serial_end_line(void);

/* Waits until the last byte has left. */
void serial_flush(void);

#endif
