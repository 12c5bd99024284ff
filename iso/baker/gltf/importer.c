#include "importer.h"

#include "gltf.h"

void import_gltf(scene *model, const char *path, GString *bytes)
{
    g_autofree char *json = NULL;
    g_autofree gltf_document *document = gltf_open(model, path, bytes, &json);
    gltf_read_scene(model, document, json);
}
