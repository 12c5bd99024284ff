#include "hid_layout.h"

#include "core/base.h"

#define MAX_USAGE_RANGES 16
#define MAX_PUSHES 4
#define MAX_BITS (8 * HID_MAX_REPORT)

/* An item's first byte, less its two bits of size. */
enum {
    ITEM_INPUT = 0x80,
    ITEM_COLLECTION = 0xa0,
    ITEM_END_COLLECTION = 0xc0,

    ITEM_USAGE_PAGE = 0x04,
    ITEM_LOGICAL_MINIMUM = 0x14,
    ITEM_LOGICAL_MAXIMUM = 0x24,
    ITEM_REPORT_SIZE = 0x74,
    ITEM_REPORT_ID = 0x84,
    ITEM_REPORT_COUNT = 0x94,
    ITEM_PUSH = 0xa4,
    ITEM_POP = 0xb4,

    ITEM_USAGE = 0x08,
    ITEM_USAGE_MINIMUM = 0x18,
    ITEM_USAGE_MAXIMUM = 0x28,

    ITEM_TYPE = 0x0c,
    TYPE_MAIN = 0x00,
    TYPE_GLOBAL = 0x04,
    TYPE_LOCAL = 0x08,
    LONG_ITEM = 0xfe,
};
enum {
    FLAG_CONSTANT = 1 << 0,
    FLAG_VARIABLE = 1 << 1,
    FLAG_RELATIVE = 1 << 2,
};

/* A usage is its page, above its number in that page. */
enum {
    PAGE_KEYBOARD = 0x07,
    PAGE_BUTTON = 0x09,
    USAGE_POINTER = 0x010001,
    USAGE_MOUSE = 0x010002,
    USAGE_KEYBOARD = 0x010006,
    USAGE_KEYPAD = 0x010007,
    USAGE_X = 0x010030,
    USAGE_Y = 0x010031,
    USAGE_WHEEL = 0x010038,
    USAGE_BUTTON_1 = 0x090001,
    USAGE_DIGITIZER = 0x0d0001,
    USAGE_PEN = 0x0d0002,
    USAGE_TIP_SWITCH = 0x0d0042,
    USAGE_BARREL_SWITCH = 0x0d0044,
};

typedef struct item {
    uint8_t tag, size;
    uint32_t value;
} item;

/* Global items last until they are changed. */
typedef struct globals {
    uint16_t page;
    int32_t least;
    item most;
    uint32_t size, count;
    uint8_t report_id;
} globals;

/* Local items last until the next main item. */
typedef struct locals {
    struct {
        uint32_t first, last;
        uint16_t page; /* That held when they were named. A long usage has its own. */
    } ranges[MAX_USAGE_RANGES];
    uint32_t range_count, minimum;
} locals;

typedef struct parser {
    globals global, pushed[MAX_PUSHES];
    uint32_t pushes;
    locals local;
    uint32_t depth;
    bool wanted;        /* Inside a top collection that is a keyboard or a pointer. */
    uint16_t bits[256]; /* The length so far of each input report, up to MAX_BITS. */
} parser;

static int32_t signed_value(item from)
{
    return from.size == 1   ? (int8_t)from.value
           : from.size == 2 ? (int16_t)from.value
                            : (int32_t)from.value;
}

/* The last usage serves for all further elements. */
static uint32_t usage_at(const parser *state, uint32_t index)
{
    uint32_t usage = 0;
    for (uint32_t i = 0; i < state->local.range_count; i++) {
        uint32_t first = state->local.ranges[i].first, span = state->local.ranges[i].last - first;
        usage = first + MIN(index, span);
        usage |= usage >> 16 ? 0 : (uint32_t)state->local.ranges[i].page << 16;
        if (index <= span)
            break;
        index -= span + 1;
    }
    return usage;
}

/* Some devices name a page after its usages. It then counts for those that came just before. */
static void apply_late_page(locals *local, uint16_t page)
{
    for (uint32_t i = local->range_count; i-- > 0 && local->ranges[i].page != page;)
        local->ranges[i].page = page;
}

static hid_meaning meaning_of(uint32_t usage)
{
    if (usage >> 16 == PAGE_KEYBOARD)
        return HID_KEY_BITS;
    if (usage >= USAGE_BUTTON_1 && usage < USAGE_BUTTON_1 + 3)
        return HID_BUTTONS;
    return usage == USAGE_X       ? HID_X
           : usage == USAGE_Y     ? HID_Y
           : usage == USAGE_WHEEL ? HID_WHEEL
                                  : HID_NOTHING;
}

/* Neighbouring keys or buttons become one field. */
static void add_field(hid_layout *layout, hid_field field)
{
    hid_field *last = &layout->fields[MAX(layout->field_count, 1) - 1];
    bool joins = (field.meaning == HID_KEY_BITS || field.meaning == HID_BUTTONS) &&
                 last->meaning == field.meaning && last->report_id == field.report_id &&
                 last->size == field.size && last->first_usage + last->count == field.first_usage &&
                 last->offset + last->count * last->size == field.offset;
    if (joins) {
        last->count++;
    } else if (field.meaning != HID_NOTHING && layout->field_count < HID_MAX_FIELDS) {
        layout->fields[layout->field_count++] = field;
        layout->keyboard |= field.meaning == HID_KEY_LIST || field.meaning == HID_KEY_BITS;
        layout->pointer |= field.meaning == HID_X;
    }
}

static void add_variables(const parser *state, hid_field elements, hid_layout *layout)
{
    for (uint32_t i = 0; i < elements.count; i++) {
        uint32_t usage = usage_at(state, i);
        if (usage == USAGE_TIP_SWITCH || usage == USAGE_BARREL_SWITCH)
            usage = USAGE_BUTTON_1 + (usage == USAGE_BARREL_SWITCH);
        hid_field one = elements;
        one.meaning = meaning_of(usage);
        one.offset += i * elements.size;
        one.count = 1;
        one.first_usage = (uint16_t)usage;
        add_field(layout, one);
    }
}

static void read_input(parser *state, uint32_t flags, hid_layout *layout)
{
    const globals *global = &state->global;
    uint16_t offset = state->bits[global->report_id];
    state->bits[global->report_id] = MIN(offset + (uint64_t)global->size * global->count, MAX_BITS);
    if (!state->wanted || (flags & FLAG_CONSTANT) || global->size == 0 || global->size > 32)
        return;

    /* Devices write a maximum of 255 as the one byte FF, which by the letter is -1. */
    int32_t most = global->least < 0 ? signed_value(global->most)
                                     : (int32_t)MIN(global->most.value, INT32_MAX);
    hid_field field = {
        .report_id = global->report_id,
        .relative = flags & FLAG_RELATIVE,
        .offset = offset,
        .size = global->size,
        .count = (state->bits[global->report_id] - offset) / global->size,
        .first_usage = (uint16_t)usage_at(state, 0),
        .least = global->least,
        .most = most,
    };
    if (flags & FLAG_VARIABLE) {
        add_variables(state, field, layout);
    } else if (usage_at(state, 0) >> 16 == PAGE_KEYBOARD && field.count) {
        field.meaning = HID_KEY_LIST;
        add_field(layout, field);
    }
}

static void read_main(parser *state, item next, hid_layout *layout)
{
    apply_late_page(&state->local, state->global.page);
    uint32_t usage = usage_at(state, 0);
    if (next.tag == ITEM_INPUT)
        read_input(state, next.value, layout);
    else if (next.tag == ITEM_COLLECTION && state->depth++ == 0)
        state->wanted = usage == USAGE_POINTER || usage == USAGE_MOUSE || usage == USAGE_KEYBOARD ||
                        usage == USAGE_KEYPAD || usage == USAGE_DIGITIZER || usage == USAGE_PEN;
    else if (next.tag == ITEM_END_COLLECTION && state->depth && --state->depth == 0)
        state->wanted = false;
    state->local = (locals){0};
}

static void read_global(parser *state, item next)
{
    globals *global = &state->global;
    if (next.tag == ITEM_USAGE_PAGE)
        global->page = next.value;
    else if (next.tag == ITEM_LOGICAL_MINIMUM)
        global->least = signed_value(next);
    else if (next.tag == ITEM_LOGICAL_MAXIMUM)
        global->most = next;
    else if (next.tag == ITEM_REPORT_SIZE)
        global->size = next.value;
    else if (next.tag == ITEM_REPORT_COUNT)
        global->count = next.value;
    else if (next.tag == ITEM_REPORT_ID)
        global->report_id = next.value;
    else if (next.tag == ITEM_PUSH && state->pushes < MAX_PUSHES)
        state->pushed[state->pushes++] = *global;
    else if (next.tag == ITEM_POP && state->pushes > 0)
        *global = state->pushed[--state->pushes];
}

static void read_local(locals *local, item next, uint16_t page)
{
    if (next.tag == ITEM_USAGE || next.tag == ITEM_USAGE_MINIMUM)
        local->minimum = next.value;
    if ((next.tag == ITEM_USAGE || next.tag == ITEM_USAGE_MAXIMUM) &&
        next.value >= local->minimum && local->range_count < MAX_USAGE_RANGES) {
        local->ranges[local->range_count].first = local->minimum;
        local->ranges[local->range_count].page = page;
        local->ranges[local->range_count++].last = next.value;
    }
}

bool hid_parse_layout(byte_view descriptor, hid_layout *layout)
{
    parser state = {0};
    *layout = (hid_layout){0};
    for (size_t at = 0; at < descriptor.size;) {
        uint8_t prefix = descriptor.data[at], size = (prefix & 3) == 3 ? 4 : prefix & 3;
        item next = {prefix & ~3, size, view_read(descriptor, at + 1, size)};
        at += prefix == LONG_ITEM ? 3 + view_read(descriptor, at + 1, 1) : 1u + size;
        if (at > descriptor.size)
            break;
        if ((prefix & ITEM_TYPE) == TYPE_MAIN)
            read_main(&state, next, layout);
        else if ((prefix & ITEM_TYPE) == TYPE_GLOBAL)
            read_global(&state, next);
        else if ((prefix & ITEM_TYPE) == TYPE_LOCAL)
            read_local(&state.local, next, state.global.page);
        layout->has_ids |= state.global.report_id != 0;
    }

    for (size_t id = 0; id < COUNT_OF(state.bits); id++) {
        uint32_t bytes = MIN(layout->has_ids + (state.bits[id] + 7) / 8, HID_MAX_REPORT);
        layout->longest_report = MAX(layout->longest_report, bytes);
    }
    return layout->keyboard || layout->pointer;
}

hid_layout hid_boot_layout(usb_boot_protocol protocol)
{
    static const hid_layout keyboard = {
        .keyboard = true,
        .longest_report = 8,
        .field_count = 2,
        .fields = {{HID_KEY_BITS, .size = 1, .count = 8, .first_usage = 0xe0, .most = 1},
                   {HID_KEY_LIST, .offset = 16, .size = 8, .count = 6, .most = 255}},
    };
    static const hid_layout mouse = {
        .pointer = true,
        .longest_report = 3,
        .field_count = 3,
        .fields = {{HID_BUTTONS, .size = 1, .count = 3, .first_usage = 1, .most = 1},
                   {HID_X, 0, true, .offset = 8, .size = 8, .count = 1, .least = -127, .most = 127},
                   {HID_Y, 0, true, .offset = 16, .size = 8, .count = 1, .least = -127,
                    .most = 127}},
    };
    return protocol == BOOT_KEYBOARD ? keyboard : mouse;
}
