/* Linked into the echo kernel with `ld --wrap`, this makes the device on one root port misbehave.
 */
#include "arch/x86_64/pure/hid_layout.h"
#include "arch/x86_64/usb/device.h"
#include "core/scene_options.h"

#define WRAP(name) extern __typeof__(name) __real_##name, __wrap_##name

WRAP(usb_device_open);
WRAP(usb_parse_configuration);
WRAP(hid_parse_layout);
WRAP(usb_take_transfer_event);
WRAP(xhci_ring_doorbell);
WRAP(scene_options_preview);

#define COMPLETION_TRANSACTION_ERROR 4

static enum {
    SILENT,      /* It answers no request. */
    GIBBERISH,   /* Its configuration makes no sense. */
    UNDESCRIBED, /* Nor does its report descriptor, which leaves the boot protocol. */
    FLAKY,       /* Its first report is a failed transfer. */
    FAILING,     /* All of them are. */
} fault;
static uint32_t bad_port;

static bool opening_bad; /* The device that is being set up is the one. */
static uint8_t bad_slot;

scene_options __wrap_scene_options_preview(const char *line)
{
    const option table[] = {
        {"fault", OPTION_CHOICE, &fault, .choices = "silent gibberish undescribed flaky failing"},
        {"port", OPTION_INTEGER, &bad_port, .max = UINT8_MAX},
        {0},
    };
    char ignored[1];
    text errors = text_in(ignored, sizeof ignored);
    option_parse((const option *const[]){table, NULL}, line, &errors);
    return __real_scene_options_preview(line);
}

usb_device *__wrap_usb_device_open(xhci *controller, usb_route route)
{
    opening_bad = route.root_port == bad_port;
    usb_device *device = __real_usb_device_open(controller, route);
    if (device && opening_bad)
        bad_slot = device->slot_id;
    return device;
}

void __wrap_xhci_ring_doorbell(xhci *controller, uint8_t slot, uint8_t endpoint_index)
{
    if (!(fault == SILENT && opening_bad && endpoint_index == XHCI_CONTROL_ENDPOINT))
        __real_xhci_ring_doorbell(controller, slot, endpoint_index);
}

bool __wrap_usb_parse_configuration(byte_view bytes, usb_configuration *configuration)
{
    bytes.size = fault == GIBBERISH && opening_bad ? 3 : bytes.size;
    return __real_usb_parse_configuration(bytes, configuration);
}

bool __wrap_hid_parse_layout(byte_view descriptor, hid_layout *layout)
{
    descriptor.size = fault == UNDESCRIBED && opening_bad ? 5 : descriptor.size;
    return __real_hid_parse_layout(descriptor, layout);
}

void __wrap_usb_take_transfer_event(xhci *controller, xhci_trb event)
{
    static bool has_failed;
    if ((fault == FAILING || (fault == FLAKY && !has_failed)) && TRB_SLOT_OF(event) == bad_slot &&
        TRB_ENDPOINT_OF(event) != XHCI_CONTROL_ENDPOINT) {
        event.status = COMPLETION_TRANSACTION_ERROR << 24;
        has_failed = true;
    }
    __real_usb_take_transfer_event(controller, event);
}
