/* Names the parts of 3MF that assimp passes over in silence. */
#include "iso/baker/files.h"
#include "source.h"

void three_mf_prepare(G_GNUC_UNUSED source *file)
{
    g_autoptr(GPtrArray) paths = files_unpacked();
    for (guint i = 0; i < paths->len; i++) {
        const char *problem;
        g_autoptr(GString) part = g_str_has_suffix(paths->pdata[i], ".model")
                                      ? file_read(paths->pdata[i], &problem)
                                      : NULL;
        if (part && strstr(part->str, ":path="))
            worker_fail("it keeps its objects in separate parts, by 3MF's production extension, "
                        "which is not supported: export it from the slicer as STL or OBJ");
        if (part && (strstr(part->str, " p1=") || strstr(part->str, "colorgroup")))
            worker_warn("left out 3MF's colour groups, and colours of single triangles");
    }
}
