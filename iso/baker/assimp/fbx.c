/*
 * Finds the coordinates in an FBX file, and two things that assimp does not pass on: which nodes
 * are LOD groups, and the visibility properties, whose types it does not know. A binary file is
 * copied with its vertex arrays inflated.
 */
#include <zlib.h>

#include "source.h"

#define BINARY_HEADER_SIZE 27
#define FIRST_READABLE_VERSION 7100
#define FIRST_WIDE_VERSION 7500
#define MAX_DEFLATE_RATIO 1032
#define MAX_NESTING 100

typedef struct fbx_copier {
    source *file; /* Its bytes are the copy. */
    const GString *in;
    size_t at;
    size_t word; /* The size of each of the three numbers that start a record. */
} fbx_copier;

static void check_version(uint64_t version)
{
    if (version < FIRST_READABLE_VERSION)
        worker_fail(
            "it is FBX %u.%u, and the oldest that can be read is 7.1 (FBX 2011): convert it "
            "with Autodesk's FBX Converter, or export it again as FBX 7 or glTF",
            (unsigned)version / 1000, (unsigned)version / 100 % 10);
}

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

/* NULL, with nothing taken, unless a string comes next. A name ends at its NUL. */
static char *take_string(fbx_copier *fbx)
{
    if (fbx->in->str[fbx->at] != 'S')
        return NULL;
    take(fbx, 1);
    size_t length = take_number(fbx, 4);
    return g_strndup(take(fbx, length), length);
}

/* A model's properties are its id, its name and its class. */
static void note_lod_group(fbx_copier ahead)
{
    take(&ahead, 1 + sizeof(int64_t));
    g_autofree char *name = take_string(&ahead), *kind = take_string(&ahead);
    if (g_strcmp0(kind, "LodGroup") == 0)
        g_hash_table_add(ahead.file->lod_groups, g_steal_pointer(&name));
}

/* A P record has a name, a type, a label, flags and a value. Its copy is changed in place. */
static void retype_visibility(fbx_copier ahead, size_t size)
{
    size_t end = ahead.at + size;
    g_free(take_string(&ahead));
    g_autofree char *type = take_string(&ahead);
    if (!type || !g_str_has_prefix(type, "Visibility") || ahead.at > end)
        return;
    GString *out = ahead.file->bytes;
    char *copy = out->str + out->len - (end - ahead.at) - strlen(type);
    g_free(take_string(&ahead));
    g_free(take_string(&ahead));
    g_strlcpy(copy, *take(&ahead, 1) == 'I' ? "int" : "double", strlen(type));
}

/* Returns false for the empty record that ends a list. */
static bool copy_record(fbx_copier *fbx, int depth)
{
    GString *out = fbx->file->bytes;
    size_t start = fbx->at, copy = out->len;
    uint64_t end = take_number(fbx, fbx->word), count = take_number(fbx, fbx->word);
    uint64_t size = take_number(fbx, fbx->word), name_length = take_number(fbx, 1);
    g_autofree char *name = g_strndup(take(fbx, name_length), name_length);
    g_string_append_len(out, fbx->in->str + start, (gssize)(fbx->at - start));
    if (!end)
        return false;
    if (depth > MAX_NESTING)
        worker_fail("it is damaged: its FBX records nest without end");

    size_t properties = out->len;
    fbx_copier ahead = *fbx;
    bool vertices = g_str_equal(name, "Vertices");
    if (vertices && count == 1 && fbx->in->str[fbx->at] == 'd') {
        copy_vertices(fbx);
    } else {
        g_string_append_len(out, take(fbx, size), (gssize)size);
        if (vertices)
            source_keep_in_place(fbx->file);
    }
    if (g_str_equal(name, "P") && count == 5)
        retype_visibility(ahead, size);
    if (g_str_equal(name, "Model") && count == 3 && fbx->in->str[ahead.at] == 'L')
        note_lod_group(ahead);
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
    uint64_t version = take_number(&fbx, 4);
    check_version(version);
    fbx.word = version >= FIRST_WIDE_VERSION ? 8 : 4;
    file->bytes = g_string_new_len(in->str, BINARY_HEADER_SIZE);
    while (fbx.at < in->len && copy_record(&fbx, 0))
        continue;
    g_string_append_len(file->bytes, in->str + fbx.at, (gssize)(in->len - fbx.at));
}

static void prepare_text(source *file)
{
    GString *bytes = file->bytes;
    const char *version = strstr(bytes->str, "FBXVersion:");
    if (!strstr(bytes->str, "FBXHeaderExtension"))
        worker_fail("it is not an FBX file");
    if (version)
        check_version(g_ascii_strtoull(version + strlen("FBXVersion:"), NULL, 10));
    if (!strstr(bytes->str, "Connections:"))
        worker_fail("it is cut short: it has no Connections section");

    g_autoptr(GRegex) wanted =
        g_regex_new("Model:\\s*-?\\d+\\s*,\\s*\"(?:Model::)?([^\"]*)\"\\s*,\\s*\"LodGroup\"|"
                    "P:\\s*\"Visibility[^\"]*\"\\s*,\\s*(\"Visibility[^\"]*\")",
                    G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(wanted, bytes->str, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        int start = -1, end;
        if (g_match_info_fetch_pos(match, 2, &start, &end) && start >= 0) {
            memset(bytes->str + start, ' ', end - start);
            g_string_overwrite(bytes, start, "\"double\"");
        } else {
            g_hash_table_add(file->lod_groups, g_match_info_fetch(match, 1));
        }
    }

    for (const char *at = bytes->str; file->coordinates && (at = strstr(at + 1, "Vertices: *"));) {
        const char *array = strstr(at, "a:");
        if (!array)
            break;
        source_note_list(file, array + strlen("a:") - bytes->str, SIZE_MAX);
        at = array;
    }
}

void fbx_prepare(source *file)
{
    if (g_str_has_prefix(file->bytes->str, "Kaydara FBX Binary"))
        prepare_binary(file);
    else
        prepare_text(file);
}
