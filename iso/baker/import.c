/* Tells what kind of file a model is, and hands it to its importer. */
#include "import.h"

#include "assimp/assimp.h"
#include "assimp/stl.h"
#include "files.h"
#include "format.h"
#include "gltf/importer.h"

#define READABLE "glTF, GLB, OBJ, PLY, STL, FBX, Collada, 3DS or 3MF"

/* Files that people mistake for models, or that a download leaves in a model's place. */
static void refuse_look_alikes(const char *path, const GString *bytes)
{
    static const struct {
        const char *start, *suffix, *cause;
    } kinds[] = {
        {"BLENDER", ".blend",
         "it is a Blender project: in Blender, export it as glTF Binary (.glb)"},
        {TSR_TSM_MAGIC, NULL, "it is already baked"},
        {"version https://git-lfs", NULL, "it is a Git LFS pointer: run git lfs pull"},
        {"\x1f\x8b", ".gz", "it is compressed with gzip: unpack it first"},
        {"<!DOCTYPE html", NULL, "it is a web page, not a model: download the raw file"},
        {"<html", NULL, "it is a web page, not a model: download the raw file"},
        {"\x89PNG", NULL, "it is an image, not a model"},
        {"\xff\xd8\xff", NULL, "it is an image, not a model"},
        {"newmtl", ".mtl", "it is a material library: name the .obj file that uses it"},
    };
    g_autofree char *name = g_ascii_strdown(path, -1);
    const char *start = bytes->str + strspn(bytes->str, " \t\r\n");
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        bool named = kinds[i].suffix && g_str_has_suffix(name, kinds[i].suffix);
        bool marked = g_ascii_strncasecmp(start, kinds[i].start, strlen(kinds[i].start)) == 0;
        if (named || (marked && !is_binary_stl(bytes)))
            worker_fail("%s", kinds[i].cause);
    }
}

static model_format format_by_name(const char *path)
{
    static const struct {
        const char *suffix;
        model_format format;
    } suffixes[] = {
        {".gltf", FORMAT_GLTF},   {".glb", FORMAT_GLTF}, {".obj", FORMAT_OBJ},
        {".ply", FORMAT_PLY},     {".stl", FORMAT_STL},  {".fbx", FORMAT_FBX},
        {".dae", FORMAT_COLLADA}, {".3ds", FORMAT_3DS},  {".3mf", FORMAT_3MF},
    };
    const char *suffix = strrchr(path, '.');
    for (size_t i = 0; suffix && i < G_N_ELEMENTS(suffixes); i++) {
        if (g_ascii_strcasecmp(suffix, suffixes[i].suffix) == 0)
            return suffixes[i].format;
    }
    return FORMAT_UNKNOWN;
}

/* A sure mark outranks the file's name, and the name outranks a likeness. */
static model_format detect(const char *path, const GString *bytes)
{
    static const struct {
        const char *pattern;
        model_format format;
        bool sure;
    } marks[] = {
        {"\\AglTF[\\x01\\x02]", FORMAT_GLTF, true},
        {"\\A(?i)ply\\s+(format|comment)", FORMAT_PLY, true},
        {"\\A(Kaydara FBX Binary|; FBX)", FORMAT_FBX, true},
        {"\\A\\s*<(?s).*\\bCOLLADA\\b", FORMAT_COLLADA, true},
        {"\\A\\s*\\{\\s*\"(asset|accessors|extensions|scene)", FORMAT_GLTF, false},
        {"\\A\\s*(?i)solid.*\\s+facet", FORMAT_STL, false},
        {"(?m)^v( +[-+.0-9eE]+){3}", FORMAT_OBJ, false},
    };
    model_format named = format_by_name(path);
    g_autofree char *head = g_strndup(bytes->str, MIN(bytes->len, 4096));
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++) {
        if ((marks[i].sure || !named) &&
            g_regex_match_simple(marks[i].pattern, head, G_REGEX_RAW, 0))
            return marks[i].format;
    }
    return !named && is_binary_stl(bytes) ? FORMAT_STL : named;
}

static bool has_suffix(const char *path, const char *suffix)
{
    const char *dot = strrchr(path, '.');
    return dot && g_ascii_strcasecmp(dot, suffix) == 0;
}

static char *stem_of(const char *path)
{
    const char *name = strrchr(path, '/');
    return g_ascii_strdown(name, strrchr(path, '.') - name);
}

/* Those in the archive, without what macOS and editors leave beside them. */
static GPtrArray *unpacked_paths(bool (*is_wanted)(const char *path))
{
    GPtrArray *paths = files_unpacked();
    for (guint i = paths->len; i--;) {
        const char *path = paths->pdata[i];
        if (strstr(path, "/.") || strstr(path, "/__MACOSX/") || !is_wanted(path))
            g_ptr_array_remove_index(paths, i);
    }
    return paths;
}

static bool is_model(const char *path)
{
    return format_by_name(path) != FORMAT_UNKNOWN;
}

static bool is_archive(const char *path)
{
    return has_suffix(path, ".zip");
}

static bool is_3mf_part(const char *path)
{
    return has_suffix(path, ".model") && !g_ascii_strncasecmp(path, "/3D/", strlen("/3D/"));
}

static GString *read_model(const char *path)
{
    const char *problem;
    GString *bytes = file_read(path, &problem);
    if (!bytes)
        worker_fail("%s", problem);
    return bytes;
}

/* A download may have its model in several formats, or in a second archive beside its textures. */
static const char *choose_unpacked_model(void)
{
    g_autoptr(GPtrArray) models = unpacked_paths(is_model), archives = unpacked_paths(is_archive);
    for (guint i = 0, count = models->len ? 0 : archives->len; i < count; i++) {
        g_autofree char *folder =
            count == 1 ? g_path_get_dirname(archives->pdata[i]) : g_strdup(archives->pdata[i]);
        g_autoptr(GString) inner = read_model(archives->pdata[i]);
        files_unpack(inner, folder);
    }
    g_ptr_array_unref(models);
    models = unpacked_paths(is_model);
    if (!models->len)
        worker_fail("it is a ZIP archive with no " READABLE " file in it");

    const char *best = models->pdata[0];
    g_autofree char *stem = stem_of(best);
    for (guint i = 1; i < models->len; i++) {
        const char *path = models->pdata[i];
        g_autofree char *other = stem_of(path);
        if (!g_str_equal(stem, other) || has_suffix(path, strrchr(best, '.')))
            worker_fail("it holds several models, such as '%s' and '%s': unpack it and name one",
                        best + 1, path + 1);
        best = format_by_name(path) < format_by_name(best) ? path : best;
    }
    return best;
}

static void import_file(scene *model, const char *path, bool is_unpacked)
{
    GString *bytes = read_model(path);
    if (g_str_has_prefix(bytes->str, "PK\3\4") && !is_binary_stl(bytes)) {
        files_unpack(bytes, "/");
        g_autoptr(GPtrArray) parts = unpacked_paths(is_3mf_part);
        if (parts->len) {
            import_assimp(model, "/", bytes, FORMAT_3MF);
            return;
        }
        if (is_unpacked)
            worker_fail("its '%s' is another archive, not a model", path + 1);
        g_string_free(bytes, true);
        import_file(model, choose_unpacked_model(), true);
        return;
    }

    if (!is_binary_stl(bytes))
        file_decode_text(bytes);
    refuse_look_alikes(path, bytes);

    model_format format = detect(path, bytes);
    if (format == FORMAT_UNKNOWN)
        worker_fail("it is not a " READABLE " file");
    if (format == FORMAT_3MF)
        worker_fail("it is not a 3MF file");
    if (format == FORMAT_GLTF)
        import_gltf(model, path, bytes);
    else
        import_assimp(model, path, bytes, format);
}

void import_model(scene *model, const bake_options *options)
{
    import_file(model, options->model, false);
    if (options->up != BAKE_UP_FROM_FILE)
        model->upright = options->up == BAKE_UP_Z ? matrix_z_up() : matrix_identity();
}
