/* Saves frames. A file is replaced in one step, or not at all. */
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "arch/host/host.h"
#include "arch/host/picture_formats.h"
#include "core/fail.h"

static const char *out_path;
static picture_writer *write_picture;
static bool keeps_alpha;
static FILE *out_stream; /* If the path leads to standard output. */

static bool is_standard_output(const char *path)
{
    struct stat named, actual;
    return stat(path, &named) == 0 && fstat(STDOUT_FILENO, &actual) == 0 &&
           named.st_dev == actual.st_dev && named.st_ino == actual.st_ino &&
           !S_ISCHR(named.st_mode);
}

void host_set_output(const char *path, bool with_alpha)
{
    write_picture = picture_writer_for(path, with_alpha);
    keeps_alpha = with_alpha;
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

/* A frame's colours are multiplied by its alpha, and a file's are not. */
static void write_with_alpha(uint8_t *bytes, const uint32_t *colors, uint32_t count)
{
    for (const uint32_t *color = colors; color < colors + count; color++) {
        const uint32_t alpha = *color >> 24;
        for (int shift = 16; shift >= 0; shift -= 8)
            *bytes++ = alpha ? MIN(((*color >> shift & 0xff) * 255 + alpha / 2) / alpha, 255) : 0;
        *bytes++ = (uint8_t)alpha;
    }
}

static void save_as(const char *path, const tsr_surface *picture)
{
    const uint8_t channels = keeps_alpha ? 4 : 3;
    const tsr_surface rgb = {
        .pixels = malloc((size_t)picture->width * picture->height * channels),
        .width = picture->width,
        .height = picture->height,
        .format = {channels, .red = {0, 8}, .green = {8, 8}, .blue = {16, 8}},
    };
    for (uint32_t y = 0; rgb.pixels && y < rgb.height; y++) {
        if (keeps_alpha)
            write_with_alpha(tsr_surface_at(&rgb, 0, y), tsr_surface_at(picture, 0, y), rgb.width);
        else
            tsr_surface_write(&rgb, 0, y, tsr_surface_at(picture, 0, y), rgb.width);
    }
    if (!rgb.pixels || !save(path, &rgb))
        fail("cannot write %s: %s", path, strerror(errno));
    free(rgb.pixels);
}

void host_save_picture(const tsr_surface *picture)
{
    if (out_path && !picture)
        fail("there is no picture to save: the program drew no frame");
    if (out_path)
        save_as(out_path, picture);
}

void host_save_numbered(const tsr_surface *picture)
{
    static uint32_t number;
    char buffer[PATH_MAX + 16];
    text path = text_in(buffer, sizeof buffer);
    text_add(&path, "%s.%u", out_path, number++);
    save_as(buffer, picture);
}
