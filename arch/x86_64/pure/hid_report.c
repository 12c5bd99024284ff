#include "hid_report.h"

#include "core/base.h"

/* The keyboard page of the HID Usage Tables. */
enum {
    USAGE_ERROR_ROLL_OVER = 0x01,
    USAGE_A = 0x04,
    USAGE_F1 = 0x3a,
    USAGE_F12 = 0x45,
    USAGE_COUNT = 0xe8,
};

/* From USAGE_A on. */
static const char typed[] = "abcdefghijklmnopqrstuvwxyz1234567890\n\033\b\t -=[]\\\\;'`,./";

/* The keypad is its cursor keys, as on a PS/2 keyboard. */
static const uint8_t named[USAGE_COUNT] = {
    [0x49] = TSR_KEY_INSERT,
    [0x4a] = TSR_KEY_HOME,
    [0x4b] = TSR_KEY_PAGE_UP,
    [0x4c] = TSR_KEY_DELETE,
    [0x4d] = TSR_KEY_END,
    [0x4e] = TSR_KEY_PAGE_DOWN,
    [0x4f] = TSR_KEY_RIGHT,
    [0x50] = TSR_KEY_LEFT,
    [0x51] = TSR_KEY_DOWN,
    [0x52] = TSR_KEY_UP,
    [0x54] = '/',
    [0x55] = '*',
    [0x56] = '-',
    [0x57] = '+',
    [0x58] = '\n',
    [0x59] = TSR_KEY_END,
    [0x5a] = TSR_KEY_DOWN,
    [0x5b] = TSR_KEY_PAGE_DOWN,
    [0x5c] = TSR_KEY_LEFT,
    [0x5e] = TSR_KEY_RIGHT,
    [0x5f] = TSR_KEY_HOME,
    [0x60] = TSR_KEY_UP,
    [0x61] = TSR_KEY_PAGE_UP,
    [0x62] = TSR_KEY_INSERT,
    [0x63] = TSR_KEY_DELETE,
    [0xe0] = TSR_KEY_CONTROL,
    [0xe1] = TSR_KEY_SHIFT,
    [0xe2] = TSR_KEY_ALT,
    [0xe4] = TSR_KEY_CONTROL,
    [0xe5] = TSR_KEY_SHIFT,
    [0xe6] = TSR_KEY_ALT,
};

static int key_of(int64_t usage)
{
    if (usage < USAGE_A || usage >= USAGE_COUNT)
        return 0;
    if (usage >= USAGE_F1 && usage <= USAGE_F12)
        return TSR_KEY_F1 + (int)usage - USAGE_F1;
    return usage - USAGE_A < (int64_t)sizeof typed ? typed[usage - USAGE_A] : named[usage];
}

static int32_t element(const hid_field *field, byte_view report, uint32_t index)
{
    uint32_t first = field->offset + index * field->size, unused = 32 - field->size;
    size_t bytes = (first % 8 + field->size + 7) / 8;
    uint32_t at_top = (uint32_t)(view_read(report, first / 8, bytes) >> first % 8) << unused;
    return field->least < 0 ? (int32_t)at_top >> unused : (int32_t)(at_top >> unused);
}

/* What one report says. Two usages can be one key, so any `down` outweighs a `covered`. */
typedef struct reading {
    key_set covered, down;
    bool rolled_over; /* Too many keys are down to tell which. */
    pointer_motion motion;
} reading;

static void note_key(reading *seen, int key, bool down)
{
    key_set_put(&seen->covered, key, true);
    if (down)
        key_set_put(&seen->down, key, true);
}

static void read_key_list(const hid_field *field, byte_view report, reading *seen)
{
    int64_t last = (int64_t)field->first_usage + field->most - field->least;
    for (int64_t usage = field->first_usage; usage <= MIN(last, USAGE_COUNT); usage++)
        note_key(seen, key_of(usage), false);
    for (uint32_t i = 0; i < field->count; i++) {
        int64_t usage = (int64_t)field->first_usage + element(field, report, i) - field->least;
        seen->rolled_over |= usage == USAGE_ERROR_ROLL_OVER;
        if (usage >= field->first_usage && usage <= last)
            note_key(seen, key_of(usage), true);
    }
}

static int32_t read_axis(const hid_field *field, byte_view report)
{
    int64_t value = element(field, report, 0), span = (int64_t)field->most - field->least + 1;
    if (field->relative)
        return (int32_t)value;
    return span > 0 ? (int32_t)(CLAMP(value - field->least, 0, span - 1) * TABLET_RANGE / span) : 0;
}

static void read_field(const hid_field *field, byte_view report, reading *seen)
{
    switch (field->meaning) {
    case HID_KEY_LIST:
        read_key_list(field, report, seen);
        break;
    case HID_KEY_BITS:
        for (uint32_t i = 0; i < field->count; i++)
            note_key(seen, key_of(field->first_usage + i), element(field, report, i));
        break;
    case HID_BUTTONS:
        for (uint32_t i = 0; i < field->count; i++)
            note_key(seen, TSR_BUTTON_LEFT + field->first_usage - 1 + i, element(field, report, i));
        break;
    case HID_X:
        seen->motion.absolute = !field->relative;
        seen->motion.x = read_axis(field, report);
        break;
    case HID_Y:
        seen->motion.y = read_axis(field, report);
        break;
    default:
        seen->motion.wheel = field->relative ? element(field, report, 0) : 0;
    }
}

pointer_motion hid_read_report(const hid_layout *layout, byte_view report, key_set *keys)
{
    uint8_t id = layout->has_ids ? view_read(report, 0, 1) : 0;
    report = view_part(report, layout->has_ids, report.size - layout->has_ids);

    reading seen = {0};
    for (uint32_t i = 0; i < layout->field_count; i++) {
        const hid_field *field = &layout->fields[i];
        if (field->report_id == id && field->offset + field->size <= 8 * report.size)
            read_field(field, report, &seen);
    }
    for (size_t i = 0; i < COUNT_OF(keys->words) && !seen.rolled_over; i++)
        keys->words[i] = (keys->words[i] & ~seen.covered.words[i]) | seen.down.words[i];
    return seen.motion;
}
