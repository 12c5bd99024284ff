#include "layout.h"

#define ALIGNMENT 64 /* Of sections and of the arrays in DATA: a cache line. */

typedef struct block {
    void *bytes;
    uint64_t offset, size;
} block;

static uint64_t align(uint64_t offset)
{
    return (offset + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

layout layout_new(void)
{
    layout file = {.blocks = g_array_new(false, false, sizeof(block))};
    for (int kind = 0; kind < TSR_TSM_KINDS; kind++)
        file.records[kind] = g_array_new(false, false, tsr_tsm_record_size(kind));
    return file;
}

uint32_t layout_add(layout *file, tsr_tsm_kind kind, const void *record)
{
    return g_array_append_vals(file->records[kind], record, 1)->len - 1;
}

uint64_t layout_add_data(layout *file, void *bytes, uint64_t size)
{
    block next = {bytes, align(file->data_size), size};
    g_array_append_val(file->blocks, next);
    file->data_size = next.offset + size;
    return next.offset;
}

tsr_tsm_text layout_add_text(layout *file, const char *text)
{
    size_t size = strlen(text) + 1, padded = (size + 3) / 4 * 4;
    return (tsr_tsm_text){layout_add_data(file, memcpy(g_malloc0(padded), text, size), padded),
                          size};
}

static uint64_t section_size(const layout *file, tsr_tsm_kind kind)
{
    return kind == TSR_TSM_DATA ? file->data_size
                                : (uint64_t)file->records[kind]->len * tsr_tsm_record_size(kind);
}

/* A reader that knows only the first sections shows the model at rest, if it has triangles. */
static bool is_required(const layout *file, tsr_tsm_kind kind)
{
    return kind <= TSR_TSM_DATA || (kind == TSR_TSM_STROKES && !file->records[TSR_TSM_DRAWS]->len);
}

static void fill_section(const layout *file, tsr_tsm_kind kind, char *bytes)
{
    if (file->records[kind]->len)
        memcpy(bytes, file->records[kind]->data, section_size(file, kind));
    for (guint i = 0; kind == TSR_TSM_DATA && i < file->blocks->len; i++) {
        const block *next = &g_array_index(file->blocks, block, i);
        memcpy(bytes + next->offset, next->bytes, next->size);
        g_free(next->bytes);
    }
}

GBytes *layout_assemble(layout *file)
{
    tsr_tsm_kind kinds[TSR_TSM_KINDS];
    tsr_tsm_section sections[TSR_TSM_KINDS];
    uint32_t count = 0;
    for (int kind = 0; kind < TSR_TSM_KINDS; kind++) {
        if (is_required(file, kind) || section_size(file, kind))
            kinds[count++] = kind;
    }
    uint64_t size = sizeof(tsr_tsm_header) + count * sizeof *sections;
    for (size_t i = 0; i < count; i++) {
        sections[i] = (tsr_tsm_section){.flags = is_required(file, kinds[i]) * TSR_TSM_REQUIRED,
                                        .offset = align(size),
                                        .size = section_size(file, kinds[i])};
        memcpy(sections[i].tag, &TSR_TSM_TAGS[(size_t)4 * kinds[i]], sizeof sections[i].tag);
        size = sections[i].offset + sections[i].size;
    }
    if (size > BAKE_MAX_BYTES)
        worker_fail("baked, it would be larger than the limit of 4 GiB");

    char *bytes = g_malloc0(size);
    tsr_tsm_header *header = (tsr_tsm_header *)bytes;
    *header = (tsr_tsm_header){TSR_TSM_MAGIC, TSR_TSM_VERSION, 0, size, count, 0};
    memcpy(header + 1, sections, count * sizeof *sections);
    for (size_t i = 0; i < count; i++)
        fill_section(file, kinds[i], bytes + sections[i].offset);
    header->checksum = tsr_crc32(0, bytes + TSR_TSM_CHECKED_FROM, size - TSR_TSM_CHECKED_FROM);
    return g_bytes_new_take(bytes, size);
}
