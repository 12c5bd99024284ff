/* Reads a report from a USB keyboard, mouse or tablet, by its layout. */
#ifndef ARCH_HID_REPORT_H
#define ARCH_HID_REPORT_H

#include "hid_layout.h"
#include "input_queue.h"

/*
 * Brings `keys` up to date, as a US keyboard names them, and returns the motion. A report speaks
 * only of its own fields, so a wireless receiver's mouse does not release its keyboard's keys.
 */
pointer_motion hid_read_report(const hid_layout *layout, byte_view report, key_set *keys);

#endif
