/*
 * Each word is split at its `=`, its name is looked up in the tables, and its value goes to the
 * parser for that row's kind. The same rows give the messages, so those cannot fall out of date.
 */
#include "core/option_parser.h"

#include "core/memory.h"
#include "core/scan.h"

/* A message quotes at most this much of a bad word, so that the advice after it still fits. */
#define QUOTED_LENGTH 64

/* ---- Options with a list of values ---- */

/* The allowed word at this position in the list. It is empty past the end. */
static span choice_at(const option *entry, uint32_t position)
{
    span rest = span_of(entry->kind == OPTION_SWITCH ? "off on" : entry->choices);
    span word = scan_word(&rest);
    while (position-- && span_length(word))
        word = scan_word(&rest);
    return word;
}

/* What the variable holds for that word: the number that it spells if LISTED, else its position. */
static uint32_t value_at(const option *entry, uint32_t position)
{
    span word = choice_at(entry, position);
    uint64_t number = position;
    if (entry->kind == OPTION_LISTED)
        scan_integer(&word, &number);
    return (uint32_t)number;
}

static void choose(const option *entry, uint32_t position)
{
    if (entry->kind == OPTION_SWITCH)
        *(bool *)entry->value = position;
    else
        *(uint32_t *)entry->value = value_at(entry, position);
}

/* The position of the word that the variable now stands for. */
static uint32_t chosen(const option *entry)
{
    if (entry->kind == OPTION_SWITCH)
        return *(bool *)entry->value;
    uint32_t position = 0;
    while (span_length(choice_at(entry, position + 1)) &&
           value_at(entry, position) != *(uint32_t *)entry->value)
        position++;
    return position;
}

void option_step(const option *entry)
{
    uint32_t next = chosen(entry) + 1;
    choose(entry, span_length(choice_at(entry, next)) ? next : 0);
}

/* ---- Values. Each parser stores nothing unless the whole value is good. ---- */

static bool in_range(const option *entry, double number)
{
    return number >= entry->min && number <= entry->max;
}

static bool parse_choice(const option *entry, span value)
{
    for (uint32_t position = 0; span_length(choice_at(entry, position)); position++) {
        if (span_equal(value, choice_at(entry, position))) {
            choose(entry, position);
            return true;
        }
    }
    return false;
}

static bool parse_integers(const option *entry, span value, size_t count)
{
    uint32_t numbers[2];
    for (size_t i = 0; i < count; i++) {
        uint64_t number;
        if ((i && !scan_char(&value, 'x')) || !scan_integer(&value, &number) ||
            !in_range(entry, (double)number))
            return false;
        numbers[i] = (uint32_t)number;
    }
    if (span_length(value))
        return false;
    __builtin_memcpy(entry->value, numbers, count * sizeof numbers[0]);
    return true;
}

static bool parse_numbers(const option *entry, span value, size_t count)
{
    double numbers[3];
    for (size_t i = 0; i < count; i++)
        if ((i && !scan_char(&value, ',')) || !scan_number(&value, &numbers[i]) ||
            !in_range(entry, numbers[i]))
            return false;
    if (span_length(value))
        return false;
    __builtin_memcpy(entry->value, numbers, count * sizeof numbers[0]);
    return true;
}

static bool parse_bytes(const option *entry, span value)
{
    uint64_t number;
    if (!scan_integer(&value, &number))
        return false;
    size_t unit = 1;
    if (scan_char(&value, 'K') || scan_char(&value, 'k'))
        unit = KIB;
    else if (scan_char(&value, 'M') || scan_char(&value, 'm'))
        unit = MIB;
    else if (scan_char(&value, 'G') || scan_char(&value, 'g'))
        unit = GIB;
    if (span_length(value) || !in_range(entry, (double)number * (double)unit))
        return false;
    *(size_t *)entry->value = number * unit;
    return true;
}

static bool parse_text(const option *entry, span value)
{
    char byte;
    size_t length = 0;
    for (span rest = value; span_length(rest);)
        if (!scan_percent_encoded(&rest, &byte) || !byte || ++length >= (size_t)entry->max)
            return false;

    text decoded = text_in(entry->value, (size_t)entry->max);
    while (scan_percent_encoded(&value, &byte))
        text_add(&decoded, "%c", byte);
    return true;
}

static bool parse_color(const option *entry, span value)
{
    uint32_t color = span_equal(value, span_of("transparent")) ? 0 : 0xff000000;
    if (span_equal(value, span_of("white"))) {
        color = 0xffffffff;
    } else if (color && !span_equal(value, span_of("black"))) {
        char first;
        span rest = value;
        if (scan_percent_encoded(&rest, &first) && first == '#')
            value = rest;
        for (int shift = 16; shift >= 0; shift -= 8) {
            char byte;
            if (!scan_hex_byte(&value, &byte))
                return false;
            color |= (uint32_t)(uint8_t)byte << shift;
        }
        if (span_length(value))
            return false;
    }
    *(uint32_t *)entry->value = color;
    return true;
}

static bool parse_value(const option *entry, span value)
{
    switch (entry->kind) {
    case OPTION_INTEGER:
        return parse_integers(entry, value, 1);
    case OPTION_SIZE:
        return parse_integers(entry, value, 2);
    case OPTION_NUMBER:
        return parse_numbers(entry, value, 1);
    case OPTION_POINT:
        return parse_numbers(entry, value, 3);
    case OPTION_BYTES:
        return parse_bytes(entry, value);
    case OPTION_TEXT:
        return parse_text(entry, value);
    case OPTION_COLOR:
        return parse_color(entry, value);
    default:
        return parse_choice(entry, value);
    }
}

/* ---- Messages ---- */

static void add_quoted(text *error, span words)
{
    bool cut = span_length(words) > QUOTED_LENGTH;
    text_add(error, "'%.*s%s'", cut ? QUOTED_LENGTH : (int)span_length(words), words.start,
             cut ? "..." : "");
}

/* In the largest unit that leaves a whole number. */
static void add_bytes(text *out, size_t size)
{
    static const char *const units[] = {"", "K", "M", "G"};
    size_t unit = 0;
    for (; size && size % KIB == 0 && unit + 1 < COUNT_OF(units); unit++)
        size /= KIB;
    text_add(out, "%zu%s", size, units[unit]);
}

void option_print_allowed(const option *entry, text *out)
{
    switch (entry->kind) {
    case OPTION_INTEGER:
        text_add(out, "a whole number from %.0f to %.0f", entry->min, entry->max);
        break;
    case OPTION_SIZE:
        text_add(out, "WxH, each from %.0f to %.0f", entry->min, entry->max);
        break;
    case OPTION_NUMBER:
        text_add(out, "a number from %g to %g", entry->min, entry->max);
        break;
    case OPTION_POINT:
        text_add(out, "X,Y,Z, three numbers from %g to %g", entry->min, entry->max);
        break;
    case OPTION_BYTES:
        text_add(out, "bytes, with K, M or G, from ");
        add_bytes(out, (size_t)entry->min);
        text_add(out, " to ");
        add_bytes(out, (size_t)entry->max);
        break;
    case OPTION_TEXT:
        text_add(out, "percent-encoded text of at most %.0f bytes", entry->max - 1);
        break;
    case OPTION_COLOR:
        text_add(out, "RRGGBB in hexadecimal, white, black, transparent");
        break;
    default:
        for (uint32_t position = 0; span_length(choice_at(entry, position)); position++) {
            span word = choice_at(entry, position);
            text_add(out, "%s%.*s", position ? ", " : "", (int)span_length(word), word.start);
        }
    }
}

void option_print(const option *entry, text *out)
{
    const uint32_t *integers = entry->value;
    const double *numbers = entry->value;
    switch (entry->kind) {
    case OPTION_INTEGER:
        text_add(out, "%u", integers[0]);
        break;
    case OPTION_SIZE:
        text_add(out, "%ux%u", integers[0], integers[1]);
        break;
    case OPTION_NUMBER:
        text_add(out, "%g", numbers[0]);
        break;
    case OPTION_POINT:
        text_add(out, "%g,%g,%g", numbers[0], numbers[1], numbers[2]);
        break;
    case OPTION_BYTES:
        add_bytes(out, *(const size_t *)entry->value);
        break;
    case OPTION_TEXT:
        text_add(out, "%s", (const char *)entry->value);
        break;
    case OPTION_COLOR:
        text_add(out, integers[0] ? "%06x" : "transparent", integers[0] & 0xffffff);
        break;
    default: {
        span word = choice_at(entry, chosen(entry));
        text_add(out, "%.*s", (int)span_length(word), word.start);
    }
    }
}

static void add_allowed_names(text *error, const option *const tables[])
{
    const char *separator = "";
    for (; *tables; tables++)
        for (const option *entry = *tables; entry->name; entry++) {
            if (entry->internal)
                continue;
            text_add(error, "%s%s", separator, entry->name);
            separator = ", ";
        }
}

/* ---- Words ---- */

static const option *find(const option *const tables[], span name)
{
    for (; *tables; tables++)
        for (const option *entry = *tables; entry->name; entry++)
            if (span_equal(name, span_of(entry->name)))
                return entry;
    return NULL;
}

bool option_parse(const option *const tables[], const char *line, text *error)
{
    bool all_good = true;
    span rest = span_of(line);

    /* A bad word does not stop the rest, so that `exit=` still says what follows the error. */
    for (span word = scan_word(&rest); span_length(word); word = scan_word(&rest)) {
        span name = scan_until(&word, '=');
        const option *entry = find(tables, name);
        if (entry && scan_char(&word, '=') && parse_value(entry, word))
            continue;
        if (all_good && entry) {
            text_add(error, "bad value ");
            add_quoted(error, word);
            text_add(error, " for option %s; allowed: ", entry->name);
            option_print_allowed(entry, error);
        } else if (all_good) {
            text_add(error, "unknown option ");
            add_quoted(error, name);
            text_add(error, "; allowed: ");
            add_allowed_names(error, tables);
        }
        all_good = false;
    }
    return all_good;
}
