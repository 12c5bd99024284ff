/* Finds the coordinates in an FBX file. */
#include "source.h"

void fbx_prepare(source *file)
{
    const char *text = file->bytes->str;
    for (const char *at = text; file->coordinates && (at = strstr(at + 1, "Vertices: *"));) {
        const char *array = strstr(at, "a:");
        if (array)
            source_note_list(file, array + strlen("a:") - text, SIZE_MAX);
    }
}
