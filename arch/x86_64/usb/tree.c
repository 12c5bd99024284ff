#include "tree.h"

#include "core/text.h"
#include "errand.h"
#include "hid.h"
#include "hub.h"

#define MAX_FAILURES 3           /* In a row. Then a device is left until it is plugged in again. */
#define PROBATION (10 * SECOND)  /* A device that works for this long has its failures forgiven. */
#define RETRY_PAUSE (SECOND / 4) /* A device may connect before its firmware has started. */
#define MAX_BOUNCES 20

typedef struct node {
    enum {
        NODE_FREE,
        NODE_INPUT,
        NODE_NEW_HUB, /* Its ports have not been looked at. */
        NODE_HUB,
    } kind;
    struct node *parent; /* NULL at a root. */
    uint8_t port;        /* Of the parent. */
    usb_device *device;  /* NULL at a root. */
    usb_hub hub;
    roster_device entry;
    uint32_t failures;
    uint64_t attached_at;
} node;

static node nodes[USB_MAX_CONTROLLERS + USB_MAX_DEVICES + 1];

#define FOR_EACH_NODE(name) for (node * (name) = nodes; (name) < nodes + COUNT_OF(nodes); (name)++)

/* There is always one, since there are more nodes than controllers and devices. */
static node *free_node(void)
{
    node *found = nodes;
    while (found->kind != NODE_FREE)
        found++;
    return found;
}

void usb_tree_add_root(xhci *controller)
{
    node *root = free_node();
    *root = (node){.kind = NODE_NEW_HUB};
    usb_hub_open_root(&root->hub, controller);
}

/* ---- Leaving ---- */

/* A device with no slot is taken off the bus, since its address may be given to another. */
static void release(node *gone)
{
    usb_port_disable(&gone->parent->hub, gone->port);
    if (gone->device) {
        usb_device_close(gone->device);
        usb_hid_close(gone->device);
    }
    gone->kind = NODE_FREE;
}

static void detach(node *gone)
{
    gone->device->deaf = true; /* So no request waits for a hub that is not there. */
    FOR_EACH_NODE(child)
        if (child->kind != NODE_FREE && child->parent == gone)
            detach(child);
    bool listed = gone->kind == NODE_INPUT;
    release(gone);
    if (listed)
        roster_remove(&gone->entry);
}

/* ---- Arriving ---- */

/* The controller's number, then each port on the way, as in 1-4.2. */
static void name_port(const node *at, text *name)
{
    if (!at->parent) {
        text_add(name, "%u", at->hub.controller->number);
        return;
    }
    name_port(at->parent, name);
    text_add(name, "%c%u", at->parent->parent ? '.' : '-', at->port);
}

static bool read_configuration(usb_device *device, usb_configuration *found)
{
    return usb_parse_configuration(usb_get_descriptor(device, DESCRIPTOR_CONFIGURATION, 9),
                                   found) &&
           usb_parse_configuration(
               usb_get_descriptor(device, DESCRIPTOR_CONFIGURATION, found->total_size), found);
}

/* Returns NULL, or what went wrong. A sound device that is of no use here leaves `fresh` free. */
static const char *set_up(node *fresh)
{
    usb_route route;
    if (!usb_port_reset(&fresh->parent->hub, fresh->port, &route))
        return "its port cannot be enabled";
    usb_device *device = fresh->device = usb_device_open(fresh->parent->hub.controller, route);
    if (!device)
        return "it takes no address, or there are too many devices";
    device->frail = fresh->failures == MAX_FAILURES - 1;
    fresh->entry.vendor = device->identity.vendor;
    fresh->entry.product = device->identity.product;

    usb_configuration configuration;
    if (!read_configuration(device, &configuration))
        return "it does not describe itself";
    if (configuration.interface_count == 0)
        return NULL;
    if (!usb_tell(device, (usb_request){0, SET_CONFIGURATION, .value = configuration.value}))
        return "it cannot be configured";

    if (configuration.interfaces[0].class == USB_CLASS_HUB) {
        if (!usb_hub_open(&fresh->hub, device, configuration.interfaces[0].endpoint))
            return "the hub cannot be started, or is behind five others";
        fresh->kind = NODE_NEW_HUB;
        return NULL;
    }
    for (uint32_t i = 0; i < configuration.interface_count; i++)
        usb_hid_open(device, &configuration.interfaces[i], &fresh->entry);
    if (fresh->entry.keyboard || fresh->entry.mouse)
        fresh->kind = NODE_INPUT;
    return fresh->kind == NODE_FREE && device->deaf ? "it stopped answering" : NULL;
}

static void attach(node *parent, uint8_t port, uint32_t failures)
{
    const char *problem = "it keeps failing";
    node *fresh = free_node();
    *fresh = (node){.parent = parent, .port = port, .entry.bus = "usb"};
    text name = text_in(fresh->entry.port, sizeof fresh->entry.port);
    name_port(fresh, &name);

    for (; problem && failures < MAX_FAILURES; failures++) {
        errand_sleep_until(platform_nanoseconds() + failures * RETRY_PAUSE);
        fresh->device = NULL;
        fresh->entry.keyboard = fresh->entry.mouse = false;
        fresh->failures = failures;
        fresh->attached_at = platform_nanoseconds();
        problem = set_up(fresh);
        if (fresh->kind == NODE_FREE)
            release(fresh);
    }
    if (fresh->kind == NODE_INPUT)
        roster_add(&fresh->entry);
    else if (problem && usb_port_read(&parent->hub, port).connected)
        roster_refuse(&fresh->entry, problem);
}

/* ---- Looking for changes ---- */

static node *node_on(const node *parent, uint8_t port)
{
    FOR_EACH_NODE(child)
        if (child->kind != NODE_FREE && child->parent == parent && child->port == port)
            return child;
    return NULL;
}

static void look_at_port(node *parent, uint8_t port)
{
    usb_port_state state = usb_port_read(&parent->hub, port);
    node *child = node_on(parent, port);
    bool first_look = parent->kind == NODE_NEW_HUB;
    if (!first_look && !state.replugged && (!child || (state.enabled && !child->device->broken)))
        return;

    uint32_t failures = 0;
    if (child && !state.replugged && platform_nanoseconds() - child->attached_at < PROBATION)
        failures = child->failures + 1;
    if (child)
        detach(child);
    for (int bounces = 0; !first_look && state.replugged && bounces < MAX_BOUNCES; bounces++) {
        errand_sleep_until(platform_nanoseconds() + USB_DEBOUNCE);
        state = usb_port_read(&parent->hub, port);
    }
    if (state.connected)
        attach(parent, port, failures);
}

static bool has_broken_child(const node *parent)
{
    FOR_EACH_NODE(child)
        if (child->kind != NODE_FREE && child->parent == parent && child->device->broken)
            return true;
    return false;
}

bool usb_tree_tend(void)
{
    bool busy = false;
    FOR_EACH_NODE(parent) {
        if (parent->kind != NODE_NEW_HUB && parent->kind != NODE_HUB)
            continue;
        errand_sleep_until(parent->hub.ready_at);
        if (!usb_hub_take_news(&parent->hub) && parent->kind == NODE_HUB &&
            !has_broken_child(parent))
            continue;
        for (uint32_t port = 1; port <= parent->hub.port_count; port++)
            look_at_port(parent, port);
        parent->kind = NODE_HUB;
        busy = true;
    }
    return busy;
}
