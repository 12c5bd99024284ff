/* A .tsm file as it is being put together. */
#ifndef BAKER_WRITER_LAYOUT_H
#define BAKER_WRITER_LAYOUT_H

#include "iso/baker/scene.h"

typedef struct layout {
    GArray *records[TSR_TSM_KINDS];
    GArray *blocks; /* In place of DATA's. */
    uint64_t data_size;
    const GArray *latest_instances, *latest_joints; /* The lists that were added last. */
} layout;

layout layout_new(void);

/* Returns its index. */
uint32_t layout_add(layout *file, tsr_tsm_kind kind, const void *record);

/* Returns its offset in DATA. It is freed once it is there, to keep the peak of memory down. */
uint64_t layout_add_data(layout *file, void *bytes, uint64_t size);

tsr_tsm_text layout_add_text(layout *file, const char *text);

GBytes *layout_assemble(layout *file);

#endif
