/* Finds the coordinates in an FBX file. A binary one is copied with its vertex arrays inflated. */
#include <zlib.h>

#include "source.h"

#define BINARY_HEADER_SIZE 27
#define FIRST_WIDE_VERSION 7500
#define MAX_DEFLATE_RATIO 1032
#define MAX_NESTING 100

typedef struct fbx_copier {
    source *file; /* Its bytes are the copy. */
    const GString *in;
    size_t at;
    size_t word; /* The size of each of the three numbers that start a record. */
} fbx_copier;

static const char *take(fbx_copier *fbx, uint64_t size)
{
    if (size > fbx->in->len - fbx->at)
        worker_fail("it is cut short or damaged: an FBX record runs past the end of the file");
    fbx->at += size;
    return fbx->in->str + fbx->at - size;
}

static uint64_t take_number(fbx_copier *fbx, size_t size)
{
    uint64_t number = 0;
    memcpy(&number, take(fbx, size), size);
    return number;
}

static void copy_vertices(fbx_copier *fbx)
{
    GString *out = fbx->file->bytes;
    char type = *take(fbx, 1);
    uint64_t count = take_number(fbx, 4), deflated = take_number(fbx, 4);
    uint64_t stored = take_number(fbx, 4), size = count * sizeof(double);
    const Bytef *data = (const Bytef *)take(fbx, stored);
    if (size > (deflated ? MAX_DEFLATE_RATIO * stored : stored) || size > UINT32_MAX)
        worker_fail("it is damaged: an array of vertices is shorter than it states");
    worker_earn(size);

    g_string_append_c(out, type);
    g_string_append_len(out, (const char *)(uint32_t[]){count, false, size}, 3 * sizeof(uint32_t));
    size_t start = out->len;
    g_string_set_size(out, start + size);
    uLongf inflated = size;
    if (!deflated)
        memcpy(out->str + start, data, size);
    else if (uncompress((Bytef *)out->str + start, &inflated, data, stored) || inflated != size)
        worker_fail("it is damaged: an array of vertices cannot be inflated");
    for (size_t i = 0; i < count; i++)
        source_note(fbx->file, start + i * sizeof(double), (int)(i % 3), NUMBER_DOUBLE);
}

/* Returns false for the empty record that ends a list. */
static bool copy_record(fbx_copier *fbx, int depth)
{
    GString *out = fbx->file->bytes;
    size_t start = fbx->at, copy = out->len;
    uint64_t end = take_number(fbx, fbx->word), count = take_number(fbx, fbx->word);
    uint64_t size = take_number(fbx, fbx->word), name_length = take_number(fbx, 1);
    const char *name = take(fbx, name_length);
    g_string_append_len(out, fbx->in->str + start, (gssize)(fbx->at - start));
    if (!end)
        return false;
    if (depth > MAX_NESTING)
        worker_fail("it is damaged: its FBX records nest without end");

    size_t properties = out->len;
    bool vertices = name_length == strlen("Vertices") && !memcmp(name, "Vertices", name_length);
    if (vertices && count == 1 && fbx->in->str[fbx->at] == 'd') {
        copy_vertices(fbx);
    } else {
        g_string_append_len(out, take(fbx, size), (gssize)size);
        if (vertices)
            source_keep_in_place(fbx->file);
    }
    size = out->len - properties;
    while (fbx->at < end)
        copy_record(fbx, depth + 1);

    end = out->len;
    memcpy(out->str + copy, &end, fbx->word);
    memcpy(out->str + copy + 2 * fbx->word, &size, fbx->word);
    return true;
}

static void prepare_binary(source *file)
{
    g_autoptr(GString) in = file->bytes;
    fbx_copier fbx = {.file = file, .in = in};
    take(&fbx, BINARY_HEADER_SIZE - 4);
    fbx.word = take_number(&fbx, 4) >= FIRST_WIDE_VERSION ? 8 : 4;
    file->bytes = g_string_new_len(in->str, BINARY_HEADER_SIZE);
    while (fbx.at < in->len && copy_record(&fbx, 0))
        continue;
    g_string_append_len(file->bytes, in->str + fbx.at, (gssize)(in->len - fbx.at));
}

void fbx_prepare(source *file)
{
    const char *text = file->bytes->str;
    if (g_str_has_prefix(text, "Kaydara FBX Binary")) {
        prepare_binary(file);
        return;
    }
    if (!strstr(text, "FBXHeaderExtension"))
        worker_fail("it is not an FBX file");
    if (!strstr(text, "Connections:"))
        worker_fail("it is cut short: it has no Connections section");
    for (const char *at = text; *at && file->coordinates && (at = strstr(at + 1, "Vertices: *"));) {
        const char *array = strstr(at, "a:");
        if (array)
            source_note_list(file, array + strlen("a:") - text, SIZE_MAX);
    }
}
