/* A .tsm file's sections, shared by the validator and the loader. */
#ifndef GFX_ASSETS_MODEL_FILE_H
#define GFX_ASSETS_MODEL_FILE_H

#include <tessera/model.h>
#include <tessera/tsm.h>

typedef struct model_file {
    const void *records[TSR_TSM_KINDS];
    uint32_t counts[TSR_TSM_KINDS];
} model_file;

/* Checks the header and the section table, and the checksum too if asked. */
tsr_status tsr_model_find_sections(model_file *file, const void *bytes, size_t size, bool checksum);

/* Whether every offset, count and index in the records may be used. */
bool tsr_model_records_valid(const model_file *file);

static inline const void *model_data(const model_file *file, uint64_t offset)
{
    return (const char *)file->records[TSR_TSM_DATA] + offset;
}

#endif
