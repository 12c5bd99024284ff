/*
 * Reads a HID report descriptor (HID 1.11, section 6.2.2), which says where in a device's reports
 * its keys, buttons and axes are. Whatever is not part of a keyboard or a pointer is left out.
 */
#ifndef ARCH_HID_LAYOUT_H
#define ARCH_HID_LAYOUT_H

#include "usb_descriptors.h"

#define HID_MAX_FIELDS 24
#define HID_MAX_REPORT 64 /* Bytes. Fields beyond them are left out. */

typedef enum hid_meaning {
    HID_NOTHING,
    HID_KEY_LIST, /* Each element names a key that is down. */
    HID_KEY_BITS, /* Each element is one key. */
    HID_BUTTONS,
    HID_X,
    HID_Y,
    HID_WHEEL,
} hid_meaning;

/* `count` elements of `size` bits, from bit `offset` of the report, counted after its id. */
typedef struct hid_field {
    hid_meaning meaning;
    uint8_t report_id;
    bool relative;
    uint16_t offset, size, count;
    uint16_t first_usage; /* Of the first element or, in a list, of the value `least`. */
    int32_t least, most;  /* The logical range. Values are signed if it goes below zero. */
} hid_field;

typedef struct hid_layout {
    bool has_ids; /* Each report begins with a byte that says which it is. */
    bool keyboard, pointer;
    uint32_t longest_report; /* In bytes, at most HID_MAX_REPORT. */
    uint32_t field_count;
    hid_field fields[HID_MAX_FIELDS];
} hid_layout;

/* False: it describes neither a keyboard nor a pointer. */
bool hid_parse_layout(byte_view descriptor, hid_layout *layout);

/* The fixed layout of a boot keyboard or mouse: HID 1.11, appendix B. */
hid_layout hid_boot_layout(usb_boot_protocol protocol);

#endif
