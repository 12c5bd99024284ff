/* Reports: one JSON object a line, built a field at a time. */
#ifndef CORE_REPORT_H
#define CORE_REPORT_H

#include "core/platform.h"
#include "core/text.h"

/* Fields go out as the buffer fills, so a report has no greatest length. */
typedef struct report {
    char pending[256];
    size_t length;
} report;

void report_begin(report *line, const char *event);
void report_end(report *line);

/* Any bytes make valid JSON: those that are not UTF-8 become U+FFFD. */
void report_text(report *line, const char *name, const char *value);
void report_integer(report *line, const char *name, uint64_t value);
void report_number(report *line, const char *name, double value); /* Finite. */
void report_hash(report *line, const char *name, uint32_t hash);
void report_flag(report *line, const char *name, bool value);
void report_milliseconds(report *line, const char *name, uint64_t nanoseconds);
void report_integers(report *line, const char *name, uint64_t (*value)(uint32_t index),
                     uint32_t count);

/* Sends a whole `error` report. */
void report_error(const char *message);

#endif
