/* A .tsm file with a pose of it, each in a block of its exact size, so that ASan sees a step past.
 */
#ifndef TESTS_MODEL_OPENED_H
#define TESTS_MODEL_OPENED_H

#include <tessera/pose.h>

typedef struct opened {
    void *file, *descriptors, *pose_memory;
    tsr_model model;
    tsr_pose pose;
} opened;

/* NULL if it cannot be read. */
void *read_whole(const char *path, size_t *size);

/* Opens a copy of the bytes. Close it whatever the status. */
tsr_status open_copy(opened *out, const void *bytes, size_t size);
void close_copy(opened *copy);

/* Three components of one of a baked mesh's vertices. */
tsr_vec3 attribute_at(tsr_attribute attribute, size_t vertex);

#endif
