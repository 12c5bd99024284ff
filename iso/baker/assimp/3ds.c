/* Checks the chunk that holds a whole 3DS file. */
#include "source.h"

void three_ds_prepare(source *file)
{
    uint32_t length = UINT32_MAX;
    if (!g_str_has_prefix(file->bytes->str, "MM") &&
        !g_str_has_prefix(file->bytes->str, "\xc2\x3d"))
        worker_fail("it is not a 3DS file");
    if (file->bytes->len >= 2 + sizeof length)
        memcpy(&length, file->bytes->str + 2, sizeof length);
    if (length > file->bytes->len)
        worker_fail("it is cut short: it has less data than its 3DS header states");
}
