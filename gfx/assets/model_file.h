/* A .tsm file's sections, shared by the validator, the loader and poses. */
#ifndef GFX_ASSETS_MODEL_FILE_H
#define GFX_ASSETS_MODEL_FILE_H

#include <tessera/model.h>
#include <tessera/tsm.h>

typedef struct model_file {
    const void *records[TSR_TSM_KINDS];
    uint32_t counts[TSR_TSM_KINDS];
} model_file;

/* What a tsr_model keeps for its poses. */
struct tsr_model_parts {
    model_file file;
    const tsr_mesh *meshes;
    const struct model_material {
        tsr_material material;
        tsr_color color;
        tsr_pbr pbr;
    } * materials;
};

static inline const void *model_data(const model_file *file, uint64_t offset)
{
    return (const char *)file->records[TSR_TSM_DATA] + offset;
}

static inline bool fits(uint64_t offset, uint64_t size, uint64_t room)
{
    return offset <= room && size <= room - offset;
}

static inline bool words_fit(const model_file *file, uint64_t offset, uint64_t words)
{
    return offset % 4 == 0 && fits(offset / 4, words, file->counts[TSR_TSM_DATA]);
}

/* Record number `index` of a section. */
#define RECORD(file, type, kind, index) ((const type *)(file)->records[kind] + (index))

#endif
