#include "files.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "console.h"
#include "core/pack.h"

#define STANDARD_STREAMS 3
#define MAX_OPEN 256

static struct open_file {
    bool in_use;
    pack_entry asset;
    size_t position;
} files[MAX_OPEN];

static struct open_file *file_of(int descriptor)
{
    bool open = descriptor >= STANDARD_STREAMS && descriptor < MAX_OPEN && files[descriptor].in_use;
    return open ? &files[descriptor] : NULL;
}

long files_is_terminal(int descriptor)
{
    return descriptor >= 0 && descriptor < STANDARD_STREAMS;
}

long files_open(const char *path, int flags)
{
    pack_entry asset;
    if ((flags & O_ACCMODE) != O_RDONLY || (flags & O_CREAT))
        return -EROFS;
    if (flags & O_DIRECTORY)
        return -ENOSYS;
    if (!pack_find(PACK_FILE, path, &asset))
        return -ENOENT;
    for (int descriptor = STANDARD_STREAMS; descriptor < MAX_OPEN; descriptor++) {
        if (!files[descriptor].in_use) {
            files[descriptor] = (struct open_file){true, asset, 0};
            return descriptor;
        }
    }
    return -EMFILE;
}

long files_close(int descriptor)
{
    struct open_file *file = file_of(descriptor);
    if (file)
        file->in_use = false;
    return file || files_is_terminal(descriptor) ? 0 : -EBADF;
}

/* Standard input is empty. Keys come through <tessera/app.h>. */
long files_read(int descriptor, const struct iovec *parts, int count)
{
    struct open_file *file = file_of(descriptor);
    if (!file)
        return descriptor == STDIN_FILENO ? 0 : -EBADF;
    size_t start = file->position;
    for (int i = 0; i < count && file->position < file->asset.size; i++) {
        size_t size = MIN(parts[i].iov_len, file->asset.size - file->position);
        memcpy(parts[i].iov_base, file->asset.bytes + file->position, size);
        file->position += size;
    }
    return (long)(file->position - start);
}

long files_write(int descriptor, const struct iovec *parts, int count)
{
    if (descriptor != STDOUT_FILENO && descriptor != STDERR_FILENO)
        return -EBADF;
    size_t total = 0;
    for (int i = 0; i < count; total += parts[i++].iov_len)
        console_write(parts[i].iov_base, parts[i].iov_len);
    return (long)total;
}

long files_seek(int descriptor, long offset, int whence)
{
    struct open_file *file = file_of(descriptor);
    if (!file)
        return files_is_terminal(descriptor) ? -ESPIPE : -EBADF;
    size_t from = whence == SEEK_CUR ? file->position : whence == SEEK_END ? file->asset.size : 0;
    if (whence < SEEK_SET || whence > SEEK_END || (long)(from + (size_t)offset) < 0)
        return -EINVAL;
    file->position = from + (size_t)offset;
    return (long)file->position;
}

static long describe(pack_entry asset, struct stat *status)
{
    *status = (struct stat){
        .st_mode = S_IFREG | 0444, .st_nlink = 1, .st_size = (off_t)asset.size, .st_blksize = 4096};
    return 0;
}

long files_status(int descriptor, struct stat *status)
{
    const struct open_file *file = file_of(descriptor);
    if (file)
        return describe(file->asset, status);
    *status = (struct stat){.st_mode = S_IFCHR | 0666};
    return files_is_terminal(descriptor) ? 0 : -EBADF;
}

long files_status_of(const char *path, struct stat *status)
{
    pack_entry asset;
    if (pack_find(PACK_FILE, path, &asset))
        return describe(asset, status);
    *status = (struct stat){.st_mode = S_IFDIR | 0555, .st_nlink = 2};
    return *path && pack_find(PACK_FOLDER, path, &asset) ? 0 : -ENOENT;
}
