#include "hub.h"

#include "errand.h"
#include "xhci_registers.h"

#define ROOT_POWER_UP (20 * MILLISECOND)
#define RESET_TIMEOUT (500 * MILLISECOND)
#define RESET_POLL (10 * MILLISECOND)
#define RESET_RECOVERY                                                         \
    (50 * MILLISECOND) /* The standard's 10 ms is too little for some devices. \
                        */

/* Each is a feature to set or clear, and a bit of a port's status: USB 2.0, section 11.24.2. */
enum {
    PORT_CONNECTION = 0,
    PORT_ENABLE = 1,
    PORT_RESET = 4,
    PORT_POWER = 8,
    PORT_LOW_SPEED = 9,
    PORT_HIGH_SPEED = 10,
    C_PORT_CONNECTION = 16,
    C_PORT_RESET = 20,
};

/* ---- A controller's own ports ---- */

static volatile uint32_t *portsc(const usb_hub *hub, uint8_t port)
{
    return &hub->controller->operational[PORTSC_1 + 4 * (port - 1)];
}

/* Writing back what was read would disable the port, and lose its changes. */
static void write_root_port(const usb_hub *hub, uint8_t port, uint32_t bits)
{
    *portsc(hub, port) = PORTSC_PP | bits;
}

static usb_port_state read_root_port(const usb_hub *hub, uint8_t port)
{
    uint32_t status = *portsc(hub, port), speed = status >> PORTSC_SPEED_SHIFT & 15;
    if (!hub->controller->is_usb2[port] || status == UINT32_MAX)
        return (usb_port_state){0};
    if (status & PORTSC_CHANGES) {
        write_root_port(hub, port, status & PORTSC_CHANGES);

        /* A change that came in between raises no event of its own. */
        hub->controller->ports_changed |= (*portsc(hub, port) & PORTSC_CHANGES) != 0;
    }
    return (usb_port_state){status & PORTSC_CCS, status & PORTSC_PED, status & PORTSC_CSC,
                            status & PORTSC_PRC, speed <= SPEED_HIGH ? speed : SPEED_NONE};
}

void usb_hub_open_root(usb_hub *hub, xhci *controller)
{
    *hub = (usb_hub){controller, NULL, controller->port_count,
                     .ready_at = platform_nanoseconds() + ROOT_POWER_UP + USB_DEBOUNCE};
    for (uint32_t port = 1; port <= hub->port_count; port++)
        if (!(*portsc(hub, port) & PORTSC_PP))
            write_root_port(hub, port, 0);
}

/* ---- A hub's ports. Port 0 stands for the hub itself. ---- */

static uint8_t recipient(uint8_t port)
{
    return REQUEST_CLASS | (port ? REQUEST_TO_PORT : 0);
}

static void set_feature(const usb_hub *hub, uint8_t port, uint16_t feature, bool on)
{
    usb_tell(hub->device,
             (usb_request){recipient(port), on ? SET_FEATURE : CLEAR_FEATURE, feature, port, 0});
}

/* A hub repeats its news until every change is cleared. */
static uint32_t take_status(const usb_hub *hub, uint8_t port)
{
    byte_view answer = usb_ask(hub->device, (usb_request){recipient(port), GET_STATUS, 0, port, 4});
    uint32_t status = view_read(answer, 0, 4);
    hub->device->broken |= hub->device->deaf; /* A hub is nothing without its requests. */
    for (int change = C_PORT_CONNECTION; change <= C_PORT_RESET; change++)
        if (status >> change & 1)
            set_feature(hub, port, port ? change : change - C_PORT_CONNECTION, false);
    return status;
}

static usb_port_state read_hub_port(const usb_hub *hub, uint8_t port)
{
    uint32_t status = take_status(hub, port);
    return (usb_port_state){
        .connected = status >> PORT_CONNECTION & 1,
        .enabled = status >> PORT_ENABLE & 1,
        .replugged = status >> C_PORT_CONNECTION & 1,
        .was_reset = status >> C_PORT_RESET & 1,
        .speed = status >> PORT_LOW_SPEED & 1    ? SPEED_LOW
                 : status >> PORT_HIGH_SPEED & 1 ? SPEED_HIGH
                                                 : SPEED_FULL,
    };
}

static void hear_news(void *hub, byte_view changed_ports)
{
    (void)changed_ports;
    ((usb_hub *)hub)->changed = true;
}

bool usb_hub_open(usb_hub *hub, usb_device *device, usb_endpoint status_endpoint)
{
    usb_hub_traits *traits = &device->slot.hub;
    usb_request request = {REQUEST_CLASS, GET_DESCRIPTOR, DESCRIPTOR_HUB << 8, .length = 9};
    if (device->slot.route.depth == USB_MAX_DEPTH ||
        !usb_parse_hub(usb_ask(device, request), traits))
        return false;

    *hub = (usb_hub){device->controller, device, .port_count = traits->port_count};
    if (!usb_open_pipe(device, status_endpoint, 0, hear_news, hub))
        return false;
    for (uint32_t port = 1; port <= hub->port_count; port++)
        set_feature(hub, port, PORT_POWER, true);
    hub->ready_at = platform_nanoseconds() + traits->power_up_ms * MILLISECOND + USB_DEBOUNCE;
    return !device->deaf;
}

/* ---- Either kind ---- */

bool usb_hub_take_news(usb_hub *hub)
{
    bool *flag = hub->device ? &hub->changed : &hub->controller->ports_changed, changed = *flag;
    *flag = false;
    if (changed && hub->device)
        take_status(hub, 0);
    return changed;
}

usb_port_state usb_port_read(const usb_hub *hub, uint8_t port)
{
    return hub->device ? read_hub_port(hub, port) : read_root_port(hub, port);
}

bool usb_port_reset(const usb_hub *hub, uint8_t port, usb_route *route)
{
    if (hub->device)
        set_feature(hub, port, PORT_RESET, true);
    else
        write_root_port(hub, port, PORTSC_PR);

    usb_port_state state;
    uint64_t deadline = platform_nanoseconds() + RESET_TIMEOUT;
    do {
        errand_sleep_until(platform_nanoseconds() + RESET_POLL);
        state = usb_port_read(hub, port);
    } while (state.connected && !state.was_reset && platform_nanoseconds() < deadline);
    if (!state.enabled || state.speed == SPEED_NONE)
        return false;

    *route = hub->device ? usb_route_through(hub->device->slot.route, hub->device->slot_id, port,
                                             state.speed)
                         : (usb_route){state.speed, .root_port = port};
    errand_sleep_until(platform_nanoseconds() + RESET_RECOVERY);
    return true;
}

void usb_port_disable(const usb_hub *hub, uint8_t port)
{
    if (hub->device)
        set_feature(hub, port, PORT_ENABLE, false);
    else
        write_root_port(hub, port, PORTSC_PED);
}
