#include "device.h"

#include "arch/x86_64/paging.h"
#include "errand.h"

#define REQUEST_TIMEOUT SECOND
#define ADDRESS_RECOVERY (10 * MILLISECOND)

_Static_assert(USB_MAX_PIPES *XHCI_RING_CAPACITY + 32 <= XHCI_EVENT_TRBS,
               "the events of all transfers that are under way must fit their ring");

typedef struct pipe {
    usb_device *device; /* NULL: this entry is free. */
    uint8_t endpoint_index;
    uint32_t length;
    xhci_ring ring;
    usb_receiver *receive;
    void *context;
} pipe;

/* What controllers read and write. Only the errand makes requests, so they share one buffer. */
static struct {
    xhci_input_context input;
    uint8_t answer[USB_MAX_ANSWER];
    uint8_t device_contexts[USB_MAX_DEVICES][32 * 64];
    xhci_ring_memory request_rings[USB_MAX_DEVICES], pipe_rings[USB_MAX_PIPES];
    uint8_t messages[USB_MAX_PIPES][XHCI_RING_TRBS][USB_MAX_MESSAGE]; /* One for each TRB. */
} * memory;

static usb_device devices[USB_MAX_DEVICES];
static pipe pipes[USB_MAX_PIPES];

bool usb_devices_init(void)
{
    memory = paging_take_for_devices(sizeof *memory);
    return memory;
}

static bool succeeded(uint8_t completion)
{
    return completion == COMPLETION_SUCCESS || completion == COMPLETION_SHORT_PACKET;
}

static bool command(usb_device *device, uint64_t parameter, uint32_t control)
{
    return xhci_command(device->controller, parameter, control | TRB_SLOT(device->slot_id));
}

static bool describe(usb_device *device, uint8_t type, usb_endpoint endpoint, const xhci_ring *ring)
{
    device->slot.last_endpoint = MAX(device->slot.last_endpoint, xhci_endpoint_index(endpoint));
    xhci_describe(&memory->input, device->controller->context_size, &device->slot, endpoint,
                  xhci_ring_position(ring));
    return command(device, (uintptr_t)&memory->input, TRB_TYPE(type));
}

/* ---- Pipes ---- */

static void offer_buffers(pipe *from, uint32_t count)
{
    while (count--) {
        uint8_t *buffer = memory->messages[from - pipes][from->ring.next];
        xhci_ring_push(&from->ring, (xhci_trb){(uintptr_t)buffer, from->length,
                                               TRB_TYPE(TRB_NORMAL) | TRB_ISP | TRB_IOC});
    }
    xhci_ring_doorbell(from->device->controller, from->device->slot_id, from->endpoint_index);
}

bool usb_open_pipe(usb_device *device, usb_endpoint endpoint, uint32_t length,
                   usb_receiver *receive, void *context)
{
    size_t index = 0;
    while (index < USB_MAX_PIPES && pipes[index].device)
        index++;
    if (index == USB_MAX_PIPES)
        return false;
    xhci_ring ring = xhci_ring_in(&memory->pipe_rings[index]);
    if (!describe(device, TRB_CONFIGURE_ENDPOINT, endpoint, &ring))
        return false;

    /* A buffer smaller than a packet would be an error whenever a device pads its message. */
    length = MIN(MAX(length, endpoint.packet), USB_MAX_MESSAGE);
    pipes[index] = (pipe){device, xhci_endpoint_index(endpoint), length, ring, receive, context};
    offer_buffers(&pipes[index], XHCI_RING_CAPACITY);
    return true;
}

static void give_up_pipe(pipe *failed)
{
    usb_device *device = failed->device;
    failed->receive(failed->context, (byte_view){0});
    failed->device = NULL;
    bool any_left = false;
    for (const pipe *other = pipes; other < pipes + USB_MAX_PIPES; other++)
        any_left |= other->device == device;
    device->broken |= !device->frail || !any_left;
}

static void take_message(pipe *from, xhci_trb event)
{
    uint64_t index = (event.parameter - (uintptr_t)from->ring.trbs) / sizeof(xhci_trb);
    if (!succeeded(TRB_COMPLETION_OF(event)) || index >= XHCI_RING_TRBS) {
        give_up_pipe(from);
        return;
    }
    size_t size = from->length - MIN(TRB_RESIDUE_OF(event), from->length);
    from->receive(from->context, (byte_view){memory->messages[from - pipes][index], size});
    offer_buffers(from, 1);
}

/* ---- Requests ---- */

static void take_stage(usb_device *device, xhci_trb event)
{
    uint8_t completion = TRB_COMPLETION_OF(event);
    if (event.parameter == device->last_stage || !succeeded(completion)) {
        device->completion = completion;
        device->last_stage = 0;
    } else {
        device->residue = TRB_RESIDUE_OF(event);
    }
}

static bool request_is_over(void *argument)
{
    usb_device *device = argument;
    xhci_poll(device->controller);
    return device->last_stage == 0;
}

/* A device refuses a request by stalling. That halts the endpoint, with the stages still queued. */
static bool recover_from_stall(usb_device *device)
{
    uint32_t endpoint = TRB_ENDPOINT(XHCI_CONTROL_ENDPOINT);
    return command(device, 0, TRB_TYPE(TRB_RESET_ENDPOINT) | endpoint) &&
           command(device, xhci_ring_position(&device->requests),
                   TRB_TYPE(TRB_SET_TR_DEQUEUE_POINTER) | endpoint);
}

bool usb_tell(usb_device *device, usb_request request)
{
    if (device->deaf)
        return false;
    xhci_ring *ring = &device->requests;
    bool has_data = request.length > 0;
    xhci_trb setup = {0, sizeof request,
                      TRB_TYPE(TRB_SETUP_STAGE) | TRB_IDT | (has_data ? TRB_TRT_IN_DATA : 0)};
    memcpy(&setup.parameter, &request, sizeof request);
    xhci_ring_push(ring, setup);
    if (has_data)
        xhci_ring_push(ring, (xhci_trb){(uintptr_t)memory->answer, request.length,
                                        TRB_TYPE(TRB_DATA_STAGE) | TRB_DIR_IN | TRB_ISP});
    uint32_t status = TRB_TYPE(TRB_STATUS_STAGE) | TRB_IOC | (has_data ? 0 : TRB_DIR_IN);
    device->last_stage = xhci_ring_push(ring, (xhci_trb){.control = status});
    device->residue = 0;
    xhci_ring_doorbell(device->controller, device->slot_id, XHCI_CONTROL_ENDPOINT);

    bool over = errand_wait(request_is_over, device, REQUEST_TIMEOUT);
    if (over && succeeded(device->completion))
        return true;
    if (!over || device->completion != COMPLETION_STALL_ERROR || !recover_from_stall(device))
        device->deaf = true;
    return false;
}

byte_view usb_ask(usb_device *device, usb_request request)
{
    request.type |= REQUEST_IN;
    request.length = MIN(request.length, USB_MAX_ANSWER);
    if (!request.length || !usb_tell(device, request))
        return (byte_view){0};
    return (byte_view){memory->answer, request.length - MIN(device->residue, request.length)};
}

byte_view usb_get_descriptor(usb_device *device, uint8_t type, uint16_t length)
{
    return usb_ask(device, (usb_request){0, GET_DESCRIPTOR, type << 8, .length = length});
}

/* ---- Devices ---- */

void usb_take_transfer_event(xhci *controller, xhci_trb event)
{
    for (usb_device *device = devices; device < devices + USB_MAX_DEVICES; device++) {
        if (device->controller != controller || device->slot_id != TRB_SLOT_OF(event))
            continue;
        if (TRB_ENDPOINT_OF(event) == XHCI_CONTROL_ENDPOINT)
            take_stage(device, event);
        for (pipe *from = pipes; from < pipes + USB_MAX_PIPES; from++)
            if (from->device == device && from->endpoint_index == TRB_ENDPOINT_OF(event))
                take_message(from, event);
    }
}

/* A full-speed device's packet size is in its first 8 bytes, which fit a packet of any size. */
static bool address_and_identify(usb_device *device)
{
    usb_endpoint control = {.packet = device->slot.route.speed == SPEED_HIGH ? 64 : 8};
    if (!describe(device, TRB_ADDRESS_DEVICE, control, &device->requests))
        return false;
    errand_sleep_until(platform_nanoseconds() + ADDRESS_RECOVERY);
    if (!usb_parse_device(usb_get_descriptor(device, DESCRIPTOR_DEVICE, 8), &device->identity))
        return false;
    if (device->slot.route.speed == SPEED_FULL && device->identity.control_packet != 8) {
        control.packet = device->identity.control_packet;
        if (!describe(device, TRB_EVALUATE_CONTEXT, control, &device->requests))
            return false;
    }
    return usb_parse_device(usb_get_descriptor(device, DESCRIPTOR_DEVICE, 18), &device->identity);
}

usb_device *usb_device_open(xhci *controller, usb_route route)
{
    size_t index = 0;
    while (index < USB_MAX_DEVICES && devices[index].controller)
        index++;
    if (index == USB_MAX_DEVICES ||
        !xhci_command(controller, 0, TRB_TYPE(TRB_ENABLE_SLOT) | controller->slot_type << 16))
        return NULL;

    usb_device *device = &devices[index];
    *device = (usb_device){controller, TRB_SLOT_OF(controller->completion), .slot.route = route,
                           .requests = xhci_ring_in(&memory->request_rings[index])};
    controller->device_contexts[device->slot_id] =
        (uintptr_t)memset(memory->device_contexts[index], 0, sizeof memory->device_contexts[index]);
    if (address_and_identify(device))
        return device;
    usb_device_close(device);
    return NULL;
}

static void stop_endpoint(usb_device *device, uint8_t index)
{
    command(device, 0, TRB_TYPE(TRB_STOP_ENDPOINT) | TRB_ENDPOINT(index));
}

/* A slot may be disabled only when nothing is under way. An endpoint that has halted refuses. */
void usb_device_close(usb_device *device)
{
    for (pipe *from = pipes; from < pipes + USB_MAX_PIPES; from++) {
        if (from->device == device) {
            from->device = NULL;
            stop_endpoint(device, from->endpoint_index);
        }
    }
    stop_endpoint(device, XHCI_CONTROL_ENDPOINT);
    command(device, 0, TRB_TYPE(TRB_DISABLE_SLOT));
    device->controller->device_contexts[device->slot_id] = 0;
    device->controller = NULL;
}
