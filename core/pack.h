/*
 * The pack that comes with a program: its assets, and the names of its code. iso/launcher/pack.py
 * writes it for the very program that reads it, so the format may change in any release.
 */
#ifndef CORE_PACK_H
#define CORE_PACK_H

#include "core/text.h"

#include <stdint.h>

typedef enum pack_kind {
    PACK_FILE, /* As it was given. */
    PACK_MODEL,
    PACK_IMAGE,
    PACK_PLACES,
    PACK_FOLDER, /* That holds a file. It has no bytes. */
} pack_kind;

typedef struct pack_entry {
    const uint8_t *bytes; /* 64-byte aligned, if the pack is. */
    size_t size;
} pack_entry;

/* Any CPU. Names that differ only by "./", "x/../" or a doubled slash are the same. */
bool pack_find(pack_kind kind, const char *name, pack_entry *found);

/*
 * Adds " in FUNCTION (FILE:LINE)" for an address in the code, if that is known. For one in a
 * library, it also looks for the program's own call among the `words` of the stack.
 */
void pack_name_place(text *message, uintptr_t address, const uintptr_t *stack, size_t words);

#endif
