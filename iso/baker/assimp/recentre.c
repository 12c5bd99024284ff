/* Moves a far model's coordinates to the origin before they are rounded to floats. */
#include "source.h"

typedef struct coordinate {
    uint32_t offset;
    uint8_t axis, kind;
} coordinate;

GArray *source_new_coordinates(void)
{
    return g_array_new(false, false, sizeof(coordinate));
}

void source_keep_in_place(source *file)
{
    g_clear_pointer(&file->coordinates, g_array_unref);
}

static void swap_if_big_endian(void *number, number_kind kind)
{
    uint64_t bits;
    memcpy(&bits, number, sizeof bits);
    bits = kind == NUMBER_DOUBLE_BIG_ENDIAN ? GUINT64_SWAP_LE_BE(bits) : bits;
    memcpy(number, &bits, sizeof bits);
}

static double value_at(const source *file, coordinate place, size_t *length)
{
    char *start = file->bytes->str + place.offset, *end = start + sizeof(double);
    double value;
    if (place.kind == NUMBER_TEXT) {
        value = g_ascii_strtod(start, &end);
    } else {
        memcpy(&value, start, sizeof value);
        swap_if_big_endian(&value, place.kind);
    }
    *length = end - start;
    return value;
}

void source_note(source *file, size_t offset, int axis, number_kind kind)
{
    if (offset > UINT32_MAX)
        source_keep_in_place(file);
    if (!file->coordinates)
        return;
    coordinate noted = {offset, axis, kind};
    g_array_append_val(file->coordinates, noted);
    box_add(&file->bounds, axis, value_at(file, noted, &(size_t){0}));

    /* More vertices cannot make a near model far, so nearly every file stops paying here. */
    if (file->coordinates->len % 3 == 0 && box_remoteness(&file->bounds) < BOX_FAR / 2.0)
        source_keep_in_place(file);
}

void source_note_list(source *file, size_t offset, size_t most)
{
    const char *text = file->bytes->str;
    for (size_t i = 0; i < most && file->coordinates; i++) {
        offset += strspn(text + offset, ", \t\r\n");
        size_t length = strspn(text + offset, "0123456789+-.eE");
        if (!length)
            break;
        source_note(file, offset, (int)(i % 3), NUMBER_TEXT);
        offset += length;
    }
}

void source_recentre(source *file)
{
    g_autoptr(GArray) coordinates = g_steal_pointer(&file->coordinates);
    if (!coordinates || coordinates->len < 3 || !box_origin(&file->bounds, file->origin))
        return;

    GString *moved = g_string_sized_new(file->bytes->len);
    size_t copied = 0;
    for (guint i = 0; i < coordinates->len; i++) {
        const coordinate *next = &g_array_index(coordinates, coordinate, i);
        g_string_append_len(moved, file->bytes->str + copied, (gssize)(next->offset - copied));
        size_t length;
        double value = value_at(file, *next, &length) - file->origin[next->axis];
        copied = next->offset + length;
        if (next->kind == NUMBER_TEXT) {
            char digits[G_ASCII_DTOSTR_BUF_SIZE];
            g_string_append(moved, g_ascii_formatd(digits, sizeof digits, "%.9g", value));
        } else {
            swap_if_big_endian(&value, next->kind);
            g_string_append_len(moved, (const char *)&value, sizeof value);
        }
    }
    g_string_append_len(moved, file->bytes->str + copied, (gssize)(file->bytes->len - copied));
    g_string_free(file->bytes, true);
    file->bytes = moved;
}
