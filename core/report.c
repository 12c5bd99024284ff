#include "core/report.h"

static void flush(report *line)
{
    platform_report(line->pending, line->length);
    line->length = 0;
}

static void put_bytes(report *line, const char *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (line->length == sizeof line->pending)
            flush(line);
        line->pending[line->length++] = bytes[i];
    }
}

/* For punctuation, names and numbers, which are short and need no escapes. */
PRINTF_LIKE(2) static void put(report *line, const char *format, ...)
{
    char buffer[96];
    text piece = text_in(buffer, sizeof buffer);
    va_list arguments;
    va_start(arguments, format);
    text_add_list(&piece, format, arguments);
    va_end(arguments);
    put_bytes(line, piece.bytes, piece.length);
}

/* The length of the well-formed UTF-8 sequence at `bytes`, or 0: Unicode's table 3-7. */
static size_t utf8_length(const uint8_t *bytes)
{
    uint8_t lead = bytes[0];
    if (lead < 0x80)
        return 1;
    if (lead < 0xc2 || lead > 0xf4)
        return 0;
    size_t length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    uint8_t least = lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
    uint8_t most = lead == 0xed ? 0x9f : lead == 0xf4 ? 0x8f : 0xbf;
    for (size_t i = 1; i < length; i++, least = 0x80, most = 0xbf)
        if (bytes[i] < least || bytes[i] > most)
            return 0;
    return length;
}

void report_text(report *line, const char *name, const char *value)
{
    put(line, ",\"%s\":\"", name);
    while (*value) {
        uint8_t byte = (uint8_t)*value;
        size_t length = utf8_length((const uint8_t *)value);
        if (length == 0)
            put(line, "\\ufffd");
        else if (byte == '"' || byte == '\\')
            put(line, "\\%c", byte);
        else if (byte < ' ' || byte == 0x7f)
            put(line, "\\u%04x", byte);
        else
            put_bytes(line, value, length);
        value += length ? length : 1;
    }
    put(line, "\"");
}

void report_begin(report *line, const char *event)
{
    line->length = 0;
    put(line, "{\"event\":\"%s\"", event);
}

void report_end(report *line)
{
    put(line, "}\n");
    flush(line);
}

void report_integer(report *line, const char *name, uint64_t value)
{
    put(line, ",\"%s\":%llu", name, (unsigned long long)value);
}

void report_number(report *line, const char *name, double value)
{
    put(line, ",\"%s\":%.6f", name, value);
}

void report_hash(report *line, const char *name, uint32_t hash)
{
    put(line, ",\"%s\":\"%08x\"", name, hash);
}

void report_flag(report *line, const char *name, bool value)
{
    put(line, ",\"%s\":%s", name, value ? "true" : "false");
}

void report_milliseconds(report *line, const char *name, uint64_t nanoseconds)
{
    report_number(line, name, (double)nanoseconds / 1e6);
}

void report_integers(report *line, const char *name, uint64_t (*value)(uint32_t index),
                     uint32_t count)
{
    put(line, ",\"%s\":[", name);
    for (uint32_t i = 0; i < count; i++)
        put(line, "%s%llu", i ? "," : "", (unsigned long long)value(i));
    put(line, "]");
}

void report_error(const char *message)
{
    report line;
    report_begin(&line, "error");
    report_text(&line, "message", message);
    report_end(&line);
}
