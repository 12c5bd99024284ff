#include "files.h"

#include <errno.h>
#include <sys/stat.h>

#include "zip.h"

static GHashTable *unpacked; /* GString by path. NULL while files come from the disk. */

void files_unpack(const GString *zip, const char *folder)
{
    if (!unpacked)
        unpacked = g_hash_table_new(g_str_hash, g_str_equal);
    zip_unpack(zip, folder, unpacked);
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

GPtrArray *files_unpacked(void)
{
    GPtrArray *paths = g_ptr_array_new();
    g_autoptr(GList) keys = unpacked ? g_hash_table_get_keys(unpacked) : NULL;
    for (const GList *key = keys; key; key = key->next)
        g_ptr_array_add(paths, key->data);
    g_ptr_array_sort(paths, compare_paths);
    return paths;
}

GString *file_read(const char *path, const char **problem)
{
    if (unpacked) {
        const GString *bytes = g_hash_table_lookup(unpacked, path);
        *problem = !bytes ? g_strerror(ENOENT) : !bytes->len ? "the file is empty" : NULL;
        return *problem ? NULL : g_string_new_len(bytes->str, (gssize)bytes->len);
    }

    struct stat status;
    *problem = stat(path, &status) != 0          ? g_strerror(errno)
               : S_ISDIR(status.st_mode)         ? "it is a folder, not a file"
               : !S_ISREG(status.st_mode)        ? "it is not a regular file"
               : status.st_size == 0             ? "the file is empty"
               : status.st_size > BAKE_MAX_BYTES ? "the file is larger than the limit of 4 GiB"
                                                 : NULL;
    if (*problem)
        return NULL;

    worker_earn(status.st_size);
    GString *bytes = g_string_set_size(g_string_new(NULL), status.st_size);
    FILE *file = fopen(path, "rb");
    errno = file ? EIO : errno;
    if (!file || fread(bytes->str, 1, bytes->len, file) != bytes->len)
        *problem = g_strerror(errno);
    if (file)
        fclose(file);
    return *problem ? NULL : bytes;
}

void file_decode_text(GString *text)
{
    if (g_str_has_prefix(text->str, "\xef\xbb\xbf")) {
        g_string_erase(text, 0, 3);
    } else if (g_str_has_prefix(text->str, "\xff\xfe") || g_str_has_prefix(text->str, "\xfe\xff")) {
        g_autofree char *utf8 =
            g_convert(text->str, (gssize)text->len, "UTF-8", "UTF-16", NULL, NULL, NULL);
        if (utf8)
            g_string_assign(text, utf8);
    }
}

/* Equal for names that Windows or macOS would take as one. Old exporters write Windows-1252. */
static char *comparable(const char *name)
{
    g_autofree char *utf8 =
        g_utf8_validate(name, -1, NULL)
            ? g_strdup(name)
            : g_convert_with_fallback(name, -1, "UTF-8", "WINDOWS-1252", "?", NULL, NULL, NULL);
    g_autofree char *folded = g_utf8_casefold(utf8 ? utf8 : "", -1);
    return g_utf8_normalize(folded, -1, G_NORMALIZE_DEFAULT);
}

/* The folder's entry of that name or, failing that, the first that is alike. */
static char *find_entry(const char *folder, const char *name)
{
    char *exact = g_build_filename(folder, name, NULL);
    if (g_file_test(exact, G_FILE_TEST_EXISTS))
        return exact;
    g_free(exact);

    g_autofree char *wanted = comparable(name);
    g_autofree char *best = NULL;
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *entry; listing && (entry = g_dir_read_name(listing));) {
        g_autofree char *candidate = comparable(entry);
        if (g_str_equal(candidate, wanted) && (!best || strcmp(entry, best) < 0)) {
            g_free(best);
            best = g_strdup(entry);
        }
    }
    return best ? g_build_filename(folder, best, NULL) : NULL;
}

static char *follow_unpacked(const char *folder, char *const *parts)
{
    static GHashTable *paths; /* By what is comparable. Every archive is unpacked by now. */
    if (!paths) {
        paths = g_hash_table_new(g_str_hash, g_str_equal);
        g_autoptr(GPtrArray) all = files_unpacked();
        for (guint i = 0; i < all->len; i++)
            g_hash_table_insert(paths, comparable(all->pdata[i]), all->pdata[i]);
    }
    g_autofree char *relative = g_strjoinv("/", (char **)parts);
    g_autofree char *path = g_canonicalize_filename(relative, folder), *alike = comparable(path);
    return g_strdup(g_hash_table_contains(unpacked, path) ? path
                                                          : g_hash_table_lookup(paths, alike));
}

static char *follow(const char *folder, char *const *parts)
{
    if (unpacked)
        return follow_unpacked(folder, parts);
    char *path = g_strdup(folder);
    for (; path && *parts; parts++) {
        g_autofree char *parent = path;
        path = find_entry(parent, *parts);
    }
    if (path && !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        g_clear_pointer(&path, g_free);
    return path;
}

static char *find_as_written(const char *folder, const char *name)
{
    g_auto(GStrv) parts = g_strsplit_set(name, "/\\", -1);
    guint count = g_strv_length(parts);
    if (count == 0)
        return NULL;
    if (!unpacked && g_path_is_absolute(name) && g_file_test(name, G_FILE_TEST_IS_REGULAR))
        return g_strdup(name);

    /* Ever less of the path, down to the bare name; then where downloads keep their textures. */
    char *path = NULL;
    for (guint first = 0; !path && first < count; first++)
        path = follow(folder, parts + first);
    if (!path)
        path = follow(folder, (char *[]){"textures", parts[count - 1], NULL});
    if (!path)
        path = follow(folder, (char *[]){"..", "textures", parts[count - 1], NULL});
    return path;
}

char *file_find(const char *referrer, const char *name)
{
    g_autofree char *folder = g_path_get_dirname(referrer);
    if (g_str_has_prefix(name, "file://"))
        name += strlen("file://");
    g_autofree char *unescaped = g_uri_unescape_string(name, NULL);
    char *path = find_as_written(folder, name);
    return path || !unescaped ? path : find_as_written(folder, unescaped);
}

/* A model may name its artist's crate.psd, and come with crate.png or crate.psd.png. */
static char *find_image(const char *referrer, const char *name)
{
    static const char *const suffixes[] = {"png",  "jpg",  "jpeg", "tga", "tif",
                                           "tiff", "webp", "bmp",  "dds"};
    const char *dot = strrchr(name, '.');
    int lengths[] = {dot && !strpbrk(dot, "/\\") ? (int)(dot - name) : INT_MAX, INT_MAX};
    char *path = file_find(referrer, name);
    for (size_t i = 0; !path && i < 2 * G_N_ELEMENTS(suffixes); i++) {
        g_autofree char *other = g_strdup_printf("%.*s.%s", lengths[i % 2], name, suffixes[i / 2]);
        path = file_find(referrer, other);
    }
    return path;
}

scene_image *file_image(scene *model, const char *referrer, const char *name)
{
    g_autofree char *path = find_image(referrer, name);
    if (!path) {
        worker_warn("left out the missing texture '%s'", name);
        return NULL;
    }
    scene_image *image = g_hash_table_lookup(model->images_by_path, path);
    if (image)
        return image;

    const char *problem;
    GString *bytes = file_read(path, &problem);
    if (!bytes) {
        worker_warn("left out the texture '%s' (%s)", name, problem);
        return NULL;
    }
    image = scene_add_image(model, name, g_string_free_to_bytes(bytes));
    g_hash_table_insert(model->images_by_path, g_steal_pointer(&path), image);
    return image;
}
