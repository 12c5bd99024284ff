#include "roster.h"

#include "core/report.h"
#include "machine.h"

#define NO_KEYBOARD "no keyboard was found: the demo plays by itself"

input_queue roster_input;

static uint32_t keyboards, mice;

static void announce(const roster_device *device, const char *change, const char *reason)
{
    char id[10];
    text digits = text_in(id, sizeof id);
    text_add(&digits, "%04x:%04x", device->vendor, device->product);

    report line;
    report_begin(&line, "device");
    report_text(&line, "change", change);
    report_text(&line, "bus", device->bus);
    report_text(&line, "port", device->port);
    if (device->vendor || device->product)
        report_text(&line, "id", id);
    report_flag(&line, "keyboard", device->keyboard);
    report_flag(&line, "mouse", device->mouse);
    if (reason)
        report_text(&line, "reason", reason);
    report_end(&line);
}

static void count(const roster_device *device, int change)
{
    keyboards += change * device->keyboard;
    mice += change * device->mouse;
    machine.has_keyboard = keyboards > 0;
    machine.has_mouse = mice > 0;
}

void roster_add(const roster_device *device)
{
    count(device, 1);
    announce(device, "added", NULL);
    if (device->keyboard && machine.notice &&
        memcmp(machine.notice, NO_KEYBOARD, sizeof NO_KEYBOARD) == 0)
        machine.notice = NULL;
}

void roster_remove(const roster_device *device)
{
    count(device, -1);
    announce(device, "removed", NULL);
}

void roster_refuse(const roster_device *device, const char *reason)
{
    announce(device, "refused", reason);
}

void roster_check_keyboard(void)
{
    if (!machine.has_keyboard)
        notice(NO_KEYBOARD);
}
