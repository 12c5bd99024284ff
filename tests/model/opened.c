#include "opened.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *read_whole(const char *path, size_t *size)
{
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return NULL;
    fseek(stream, 0, SEEK_END);
    *size = (size_t)ftell(stream);
    fseek(stream, 0, SEEK_SET);
    void *bytes = malloc(*size + 1);
    *size = fread(bytes, 1, *size, stream);
    fclose(stream);
    return bytes;
}

tsr_status open_copy(opened *out, const void *bytes, size_t size)
{
    *out = (opened){.file = memcpy(malloc(size ? size : 1), bytes, size)};
    size_t needed;
    tsr_status status = tsr_model_size(out->file, size, &needed);
    if (status != TSR_OK)
        return status;
    out->descriptors = malloc(needed);
    status = tsr_model_open(&out->model, out->descriptors, needed, out->file, size);
    if (status != TSR_OK)
        return status;
    needed = tsr_pose_size(&out->model);
    out->pose_memory = malloc(needed);
    return tsr_pose_init(&out->pose, out->pose_memory, needed, &out->model);
}

void close_copy(opened *copy)
{
    free(copy->file);
    free(copy->descriptors);
    free(copy->pose_memory);
}

tsr_vec3 attribute_at(tsr_attribute attribute, size_t vertex)
{
    const float *x = (const float *)attribute.data + vertex;
    const size_t step = attribute.component_stride / sizeof *x;
    return (tsr_vec3){x[0], x[step], x[2 * step]};
}
