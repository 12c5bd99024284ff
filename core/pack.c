/* A pack is a header, a row for each entry, and then the names and bytes that the rows point at. */
#include "core/pack.h"

#include "core/platform.h"
#include "core/scan.h"

#define PACK_MAGIC 0x4b434150525354ull /* "TSRPACK" */
#define LONGEST_NAME 1024

typedef struct pack_row {
    uint64_t kind, name_offset, name_size, offset, size;
} pack_row;

typedef struct pack_header {
    uint64_t magic, count;
    pack_row rows[];
} pack_header;

/* False: it is too long. */
static bool tidy_name(const char *name, text *tidy)
{
    bool absolute = *name == '/';
    size_t fixed = 0; /* What no ".." can take back. */
    for (span rest = span_of(name); span_length(rest); scan_char(&rest, '/')) {
        span part = scan_until(&rest, '/');
        bool up = span_equal(part, span_of(".."));
        if (up && tidy->length > fixed) {
            while (tidy->length > fixed && tidy->bytes[--tidy->length] != '/')
                continue;
        } else if (span_length(part) && !span_equal(part, span_of(".")) && !(up && absolute)) {
            text_add(tidy, "%s%.*s", tidy->length || absolute ? "/" : "", (int)span_length(part),
                     part.start);
            fixed = up ? tidy->length : fixed;
        }
    }
    return tidy->length + 1 < tidy->capacity;
}

static bool lies_within(uint64_t offset, uint64_t size, uint64_t whole)
{
    return offset <= whole && size <= whole - offset;
}

bool pack_find(pack_kind kind, const char *name, pack_entry *found)
{
    const platform_machine *machine = platform_describe();
    const pack_header *pack = machine->model;
    const char *bytes = machine->model;
    size_t size = machine->model_size;
    char buffer[LONGEST_NAME];
    text tidy = text_in(buffer, sizeof buffer);
    if (size < sizeof *pack || pack->magic != PACK_MAGIC ||
        pack->count > (size - sizeof *pack) / sizeof(pack_row) || !tidy_name(name, &tidy))
        return false;

    for (const pack_row *row = pack->rows; row < pack->rows + pack->count; row++) {
        if (row->kind != kind || !lies_within(row->name_offset, row->name_size, size) ||
            !lies_within(row->offset, row->size, size))
            continue;
        span own = {bytes + row->name_offset, bytes + row->name_offset + row->name_size};
        if (span_equal(own, (span){buffer, buffer + tidy.length})) {
            *found = (pack_entry){(const uint8_t *)bytes + row->offset, row->size};
            return true;
        }
    }
    return false;
}

/* The places are lines of a decimal address, a space and a name, which holds up to the next line.
 */
static span place_of(pack_entry places, uintptr_t address)
{
    span rest = {(const char *)places.bytes, (const char *)places.bytes + places.size}, name = {0};
    for (uint64_t start; scan_integer(&rest, &start) && start <= address; scan_char(&rest, '\n')) {
        scan_char(&rest, ' ');
        name = scan_until(&rest, '\n');
    }
    return name;
}

/* Only the program's own code has a file and a line. */
static bool is_own(span place)
{
    return place.end && span_length(place) && place.end[-1] == ')';
}

void pack_name_place(text *message, uintptr_t address, const uintptr_t *stack, size_t words)
{
    pack_entry places;
    if (!pack_find(PACK_PLACES, "", &places))
        return;
    span place = place_of(places, address), caller = place;
    if (span_length(place))
        text_add(message, " in %.*s", (int)span_length(place), place.start);
    if (is_own(place))
        return;
    for (size_t i = 0; i < words && !is_own(caller); i++)
        caller = place_of(places, stack[i] - 1); /* A return address is just past its call. */
    if (is_own(caller))
        text_add(message, ", called from %.*s", (int)span_length(caller), caller.start);
}
