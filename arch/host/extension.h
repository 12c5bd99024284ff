/* What a file's name promises about its format. iso/launcher/output.py has the same rule. */
#ifndef ARCH_HOST_EXTENSION_H
#define ARCH_HOST_EXTENSION_H

#include <stdbool.h>

/*
 * Whether a file of this name may hold the format that goes with `extension`, such as "png".
 * It may if the name ends in that extension, in any letter case, or promises no format at all.
 */
bool extension_allows(const char *path, const char *extension);

#endif
