/* Chooses the video mode that suits the monitor. It touches no firmware, so the host tests it. */
#ifndef ARCH_UEFI_PANEL_H
#define ARCH_UEFI_PANEL_H

#include <stdbool.h>

#include "arch/x86_64/bytes.h"

typedef struct panel_size {
    uint32_t width, height;
} panel_size;

/* The size that a monitor's EDID prefers, or zero if the bytes are no EDID. */
panel_size panel_from_edid(byte_view edid);

/*
 * A virtual machine's window is what the user set it to, which is the mode that it starts in. But
 * if that is only what the machine comes with, it gets the usual size of a frame.
 */
panel_size panel_of_window(panel_size first_mode);

/*
 * Whether `mode` suits the panel better than `best` does: its own size, then the largest of its
 * shape that fits, then the nearest in shape. A panel of unknown size is taken to be the largest.
 */
bool panel_prefers(panel_size panel, panel_size mode, panel_size best);

#endif
