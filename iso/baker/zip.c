#include "zip.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>

#include "worker.h"

static G_NORETURN void refuse(struct archive *zip)
{
    const char *cause = archive_error_string(zip);
    worker_fail("its ZIP archive is cut short or damaged: %s", cause ? cause : "it ends early");
}

static GString *read_entry(struct archive *zip)
{
    static uint64_t total;
    GString *content = g_string_new(NULL);
    char block[1 << 16];
    for (la_ssize_t size; (size = archive_read_data(zip, block, sizeof block));) {
        if (size < 0)
            refuse(zip);
        total += size;
        if (total > BAKE_MAX_BYTES)
            worker_fail("it unpacks to more than the limit of 4 GiB");
        worker_earn(size);
        g_string_append_len(content, block, size);
    }
    return content;
}

void zip_unpack(const GString *bytes, const char *folder, GHashTable *files)
{
    /* libarchive gives only the names that the locale can spell. */
    locale_t before = uselocale(newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL));
    struct archive *zip = archive_read_new();
    archive_read_support_format_zip(zip);
    if (archive_read_open_memory(zip, bytes->str, bytes->len) != ARCHIVE_OK)
        refuse(zip);

    struct archive_entry *entry;
    for (int status; (status = archive_read_next_header(zip, &entry)) != ARCHIVE_EOF;) {
        if (status < ARCHIVE_WARN)
            refuse(zip);
        const char *name = archive_entry_pathname(entry);
        if (!name || archive_entry_filetype(entry) != AE_IFREG)
            continue;
        if (archive_entry_is_encrypted(entry))
            worker_fail("it is a ZIP archive with a password: unpack it first");
        g_autofree char *path = g_strdelimit(g_build_filename(folder, name, NULL), "\\", '/');
        g_hash_table_insert(files, g_canonicalize_filename(path, "/"), read_entry(zip));
    }
    archive_read_free(zip);
    uselocale(before);
}
