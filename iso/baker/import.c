/* Tells what kind of file a model is, and hands it to its importer. */
#include "import.h"

#include "assimp/assimp.h"
#include "assimp/stl.h"
#include "files.h"
#include "format.h"
#include "gltf/importer.h"

#define READABLE "glTF, GLB, OBJ, PLY, STL, FBX, Collada or 3DS"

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
        {"PK\3\4", NULL, "it is a ZIP archive: unpack it, or export the model as " READABLE},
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
        {".dae", FORMAT_COLLADA}, {".3ds", FORMAT_3DS},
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

void import_model(scene *model, const bake_options *options)
{
    const char *problem;
    GString *bytes = file_read(options->model, &problem);
    if (!bytes)
        worker_fail("%s", problem);
    if (!is_binary_stl(bytes))
        file_decode_text(bytes);
    refuse_look_alikes(options->model, bytes);

    model_format format = detect(options->model, bytes);
    if (format == FORMAT_UNKNOWN)
        worker_fail("it is not a " READABLE " file");
    if (format == FORMAT_GLTF)
        import_gltf(model, options->model, bytes);
    else
        import_assimp(model, options->model, bytes, format);

    if (options->up != BAKE_UP_FROM_FILE)
        model->upright = options->up == BAKE_UP_Z ? matrix_z_up() : matrix_identity();
}
