#include <errno.h>
#include <limits.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "arch/host/host.h"
#include "core/fail.h"
#include "core/memory.h"

/* Returns false, with errno set, on failure. Closes the file either way. */
static bool write_and_close(FILE *file, const tsr_surface *rgb)
{
    if (!file)
        return false;
    png_image image = {
        .version = PNG_IMAGE_VERSION,
        .width = rgb->width,
        .height = rgb->height,
        .format = PNG_FORMAT_RGB,
    };
    bool written = png_image_write_to_stdio(&image, file, false, rgb->pixels, 0, NULL);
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

void host_save_png(const char *path, const tsr_surface *picture)
{
    tsr_surface rgb = {
        .pixels = memory_allocate((size_t)picture->width * picture->height * 3),
        .width = picture->width,
        .height = picture->height,
        .format = {3, .red = {0, 8}, .green = {8, 8}, .blue = {16, 8}},
    };
    for (uint32_t y = 0; y < rgb.height; y++)
        tsr_surface_write(&rgb, 0, y, tsr_surface_at(picture, 0, y), rgb.width);

    /* A device or a pipe is written to, and a link is followed. Neither is replaced. */
    mode_t mask = umask(0);
    umask(mask);
    struct stat status = {.st_mode = DEFFILEMODE & ~mask};
    char resolved[PATH_MAX];
    bool saved = stat(path, &status) == 0 && !S_ISREG(status.st_mode)
                     ? write_and_close(fopen(path, "wb"), &rgb)
                     : replace(realpath(path, resolved) ? resolved : path, status.st_mode, &rgb);
    if (!saved)
        fail("cannot write %s: %s", path, strerror(errno));
}
