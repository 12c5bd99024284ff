/*
 * Finds the coordinates in an FBX file, and what assimp does not pass on: which nodes are LOD
 * groups, the weights of blend shapes, and the visibility properties, whose types it does not know.
 * Each node's name gets its id in front, because assimp ties bones and curves to nodes by name
 * alone. A binary file is copied with its vertex arrays inflated.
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
    size_t word;    /* The size of each of the three numbers that start a record. */
    char *deformer; /* The name of the latest. */
} fbx_copier;

const char *fbx_own_name(const char *unique_name)
{
    const char *colon = strchr(unique_name, ':');
    return colon ? colon + 1 : unique_name;
}

/* assimp names a target by its channel or by its shape: "blendShape1.smile" or "smile". */
static const char *shape_key(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot ? dot + 1 : name;
}

/* Namesakes that disagree cannot be told apart, so none of them is applied. */
static void note_shape_weight(source *file, const char *name, double percent)
{
    double weight = isfinite(percent) ? percent / 100 : 0;
    double *known = g_hash_table_lookup(file->shape_weights, shape_key(name));
    if (known)
        *known = *known == weight ? weight : 0;
    else
        g_hash_table_insert(file->shape_weights, g_strdup(shape_key(name)),
                            g_memdup2(&weight, sizeof weight));
}

double fbx_shape_weight(const source *file, const char *name)
{
    const double *known = g_hash_table_lookup(file->shape_weights, shape_key(name));
    return known ? *known : 0;
}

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

/* A model's properties are its id, its name and its class. Their copy starts at `copy`. */
static void number_model(fbx_copier ahead, size_t copy)
{
    take(&ahead, 1);
    g_autofree char *id = g_strdup_printf("%" G_GUINT64_FORMAT ":", take_number(&ahead, 8));
    g_autofree char *name = take_string(&ahead), *kind = take_string(&ahead);
    GString *out = ahead.file->bytes;
    size_t length_at = copy + 1 + sizeof(int64_t) + 1;
    uint32_t length;
    if (!name || length_at + sizeof length > out->len)
        return;
    memcpy(&length, out->str + length_at, sizeof length);
    memcpy(out->str + length_at, &(uint32_t){length + strlen(id)}, sizeof length);
    g_string_insert(out, (gssize)(length_at + sizeof length), id);
    if (g_strcmp0(kind, "LodGroup") == 0)
        g_hash_table_add(ahead.file->lod_groups, g_strconcat(id, name, NULL));
}

/* A Deformer's properties start as a model's do, and a DeformPercent follows inside it. */
static void follow_deformers(fbx_copier *fbx, const char *record, fbx_copier ahead)
{
    char type = ahead.in->str[ahead.at];
    if (g_str_equal(record, "Deformer") && type == 'L') {
        take(&ahead, 1 + sizeof(int64_t));
        fbx->deformer = take_string(&ahead);
    } else if (g_str_equal(record, "DeformPercent") && type == 'D' && fbx->deformer) {
        double percent;
        memcpy(&percent, take(&ahead, 1 + sizeof percent) + 1, sizeof percent);
        note_shape_weight(fbx->file, fbx->deformer, percent);
    }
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
        if (vertices || g_str_equal(name, "Points"))
            source_keep_in_place(fbx->file);
    }
    if (g_str_equal(name, "P") && count == 5)
        retype_visibility(ahead, size);
    if (g_str_equal(name, "Model") && count == 3 && fbx->in->str[ahead.at] == 'L')
        number_model(ahead, properties);
    follow_deformers(fbx, name, ahead);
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

static void number_text_models(GString *bytes)
{
    g_autoptr(GRegex) start = g_regex_new("\\bModel:\\s*(-?\\d+)\\s*,\\s*\"(?:Model::)?",
                                          G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL);
    g_autofree char *numbered = g_regex_replace(start, bytes->str, -1, 0, "\\0\\1:", 0, NULL);
    if (numbered)
        g_string_assign(bytes, numbered);
}

static void read_text_properties(source *file)
{
    enum {
        LOD_GROUP = 1,
        VISIBILITY_TYPE,
        SHAPE,
        PERCENT
    };
    g_autoptr(GRegex) wanted = g_regex_new(
        "Model:\\s*-?\\d+\\s*,\\s*\"(?:Model::)?([^\"]*)\"\\s*,\\s*\"LodGroup\"|"
        "P:\\s*\"Visibility[^\"]*\"\\s*,\\s*(\"Visibility[^\"]*\")|"
        "\"SubDeformer::([^\"]*)\"\\s*,\\s*\"BlendShapeChannel\"[^*]*?DeformPercent:(.*)",
        G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(wanted, file->bytes->str, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        int last = g_match_info_get_match_count(match) - 1, start, end;
        g_match_info_fetch_pos(match, last, &start, &end);
        if (last == LOD_GROUP) {
            g_hash_table_add(file->lod_groups, g_match_info_fetch(match, LOD_GROUP));
        } else if (last == VISIBILITY_TYPE) {
            memset(file->bytes->str + start, ' ', end - start);
            g_string_overwrite(file->bytes, start, "\"double\"");
        } else if (last == PERCENT) {
            g_autofree char *name = g_match_info_fetch(match, SHAPE);
            note_shape_weight(file, name, g_ascii_strtod(file->bytes->str + start, NULL));
        }
    }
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

    number_text_models(bytes);
    read_text_properties(file);
    if (strstr(bytes->str, "Points: *"))
        source_keep_in_place(file);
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
