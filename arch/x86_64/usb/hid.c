#include "hid.h"

#include "arch/x86_64/pure/hid_report.h"

enum {
    SET_IDLE = 0x0a,
    SET_PROTOCOL = 0x0b,
    PROTOCOL_BOOT = 0,
    PROTOCOL_REPORT = 1,
};

typedef struct hid_reader {
    const usb_device *device; /* NULL: this entry is free. */
    hid_layout layout;
    key_set held;
} hid_reader;

static hid_reader readers[USB_MAX_PIPES];

static void take_report(void *context, byte_view report)
{
    hid_reader *reader = context;
    key_set keys = report.data ? reader->held : (key_set){0};

    /* The motion comes first, so that a pen which lands far away does not drag from the old place.
     */
    input_queue_move(&roster_input, hid_read_report(&reader->layout, report, &keys));
    input_queue_hold(&roster_input, &reader->held, keys);
}

static bool tell_interface(usb_device *device, const usb_interface *interface, uint8_t request,
                           uint16_t value)
{
    return usb_tell(device, (usb_request){REQUEST_CLASS | REQUEST_TO_INTERFACE, request, value,
                                          interface->number, 0});
}

/* The boot protocol has no wheel and no tablet, so it is only for a descriptor that tells nothing.
 */
static bool learn_layout(usb_device *device, const usb_interface *interface, hid_layout *layout)
{
    usb_request request = {REQUEST_TO_INTERFACE, GET_DESCRIPTOR, DESCRIPTOR_REPORT << 8,
                           interface->number, interface->report_descriptor_size};
    if (hid_parse_layout(usb_ask(device, request), layout)) {
        /* Some keep the firmware's choice through a reset. One that refuses has only this one. */
        if (interface->boot != BOOT_NONE)
            tell_interface(device, interface, SET_PROTOCOL, PROTOCOL_REPORT);
        return true;
    }
    *layout = hid_boot_layout(interface->boot);
    return interface->boot != BOOT_NONE &&
           tell_interface(device, interface, SET_PROTOCOL, PROTOCOL_BOOT);
}

void usb_hid_open(usb_device *device, const usb_interface *interface, roster_device *entry)
{
    hid_reader *reader = readers;
    while (reader < readers + USB_MAX_PIPES && reader->device)
        reader++;
    if (reader == readers + USB_MAX_PIPES || !learn_layout(device, interface, &reader->layout))
        return;

    /* Report only changes. Many mice refuse this, having never done otherwise. */
    tell_interface(device, interface, SET_IDLE, 0);
    if (!usb_open_pipe(device, interface->endpoint, reader->layout.longest_report, take_report,
                       reader))
        return;
    reader->device = device;
    entry->keyboard |= reader->layout.keyboard;
    entry->mouse |= reader->layout.pointer;
}

void usb_hid_close(const usb_device *device)
{
    for (hid_reader *reader = readers; reader < readers + USB_MAX_PIPES; reader++) {
        if (reader->device == device) {
            input_queue_hold(&roster_input, &reader->held, (key_set){0});
            reader->device = NULL;
        }
    }
}
