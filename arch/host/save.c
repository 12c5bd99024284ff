/* Saves the last frame. A file is replaced in one step, or not at all. */
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "arch/host/host.h"
#include "arch/host/picture_formats.h"
#include "core/fail.h"
#include "core/memory.h"

static const char *out_path;
static picture_writer *write_picture;
static FILE *out_stream; /* If the path leads to standard output. */

static bool is_standard_output(const char *path)
{
    struct stat named, actual;
    return stat(path, &named) == 0 && fstat(STDOUT_FILENO, &actual) == 0 &&
           named.st_dev == actual.st_dev && named.st_ino == actual.st_ino &&
           !S_ISCHR(named.st_mode);
}

void host_set_output(const char *path)
{
    write_picture = picture_writer_for(path);
    out_path = path;

    /* The picture takes the stream for itself, and the reports go to standard error. */
    if (is_standard_output(path)) {
        out_stream = fdopen(dup(STDOUT_FILENO), "wb");
        if (!out_stream || dup2(STDERR_FILENO, STDOUT_FILENO) < 0)
            fail("cannot write %s: %s", path, strerror(errno));
    }
}

/* Returns false, with errno set, on failure. Closes the file either way. */
static bool write_and_close(FILE *file, const tsr_surface *rgb)
{
    if (!file)
        return false;
    bool written = write_picture(file, rgb) && !ferror(file);
    return fclose(file) == 0 && written;
}

static bool replace(const char *path, mode_t mode, const tsr_surface *rgb)
{
    /* A short name of its own in the same folder, since the real one may be as long as can be. */
    const char *slash = strrchr(path, '/');
    char buffer[PATH_MAX];
    text temporary = text_in(buffer, sizeof buffer);
    text_add(&temporary, "%.*s.tessera-XXXXXX", slash ? (int)(slash + 1 - path) : 0, path);
    int descriptor = mkstemp(buffer);
    if (descriptor < 0)
        return false;

    if (write_and_close(fdopen(descriptor, "wb"), rgb) && chmod(buffer, mode & ACCESSPERMS) == 0 &&
        rename(buffer, path) == 0)
        return true;
    int cause = errno;
    unlink(buffer);
    errno = cause;
    return false;
}

static bool save(const char *path, const tsr_surface *rgb)
{
    if (out_stream)
        return write_and_close(out_stream, rgb);

    /* A device or a pipe is written to, and a link is followed. Neither is replaced. */
    mode_t mask = umask(0);
    umask(mask);
    struct stat status = {.st_mode = DEFFILEMODE & ~mask};
    char resolved[PATH_MAX];
    return stat(path, &status) == 0 && !S_ISREG(status.st_mode)
               ? write_and_close(fopen(path, "wb"), rgb)
               : replace(realpath(path, resolved) ? resolved : path, status.st_mode, rgb);
}

void host_save_picture(const tsr_surface *picture)
{
    if (!out_path)
        return;
    if (!picture)
        fail("there is no picture to save: the program drew no frame");
    tsr_surface rgb = {
        .pixels = memory_allocate((size_t)picture->width * picture->height * 3),
        .width = picture->width,
        .height = picture->height,
        .format = {3, .red = {0, 8}, .green = {8, 8}, .blue = {16, 8}},
    };
    for (uint32_t y = 0; y < rgb.height; y++)
        tsr_surface_write(&rgb, 0, y, tsr_surface_at(picture, 0, y), rgb.width);

    if (!save(out_path, &rgb))
        fail("cannot write %s: %s", out_path, strerror(errno));
}
